//! The table as data.

use nonattack::Count;

use crate::output::counts::write_json_list;

/// The counts on one square, from k = 0 to the last that is not 0.
pub type CountRow = Vec<Count>;

/// The formats with a line for each cell.
#[derive(Clone, Copy)]
pub enum LineFormat {
    Text,
    Csv,
    Bfile,
}

impl LineFormat {
    /// The lines of row `n`, under the header if it is the first.
    pub fn row(self, n: usize, row: &CountRow, cells_before: usize, max_n: usize) -> String {
        let cells = row.iter().map(ToString::to_string).enumerate();
        let digits = |number: usize| number.to_string().len();
        let n_width = digits(max_n);
        let k_width = digits(max_n.div_ceil(2).pow(2));
        let width = cells.clone().map(|(_, count)| count.len()).fold("count".len(), usize::max);
        let header = match (self, n) {
            (Self::Text, 0) => format!("{:>n_width$}  {:>k_width$}  count\n", "n", "k"),
            (Self::Text, _) => "\n".to_owned(),
            (Self::Csv, 0) => "n,k,count\n".to_owned(),
            _ => String::new(),
        };
        let line = |(k, count): (usize, String)| match self {
            Self::Text => format!("{n:>n_width$}  {k:>k_width$}  {count:>width$}\n"),
            Self::Csv => format!("{n},{k},{count}\n"),
            Self::Bfile => format!("{} {count}\n", cells_before + k),
        };
        std::iter::once(header).chain(cells.map(line)).collect()
    }
}

pub fn json(rows: &[CountRow]) -> String {
    let list = |row: &CountRow| {
        let mut text = Vec::new();
        write_json_list(&mut text, &mut row.iter()).expect("memory can be written");
        String::from_utf8_lossy(&text).into_owned()
    };
    let lists: Vec<String> = rows.iter().map(list).collect();
    format!("{{\"counts\": [\n  {}\n]}}\n", lists.join(",\n  "))
}
