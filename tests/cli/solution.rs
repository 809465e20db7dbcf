//! `solution kings|rooks [FAULT]`: a solution of each judge problem, with a mistake on request.

use std::{collections::HashMap, env, fs, io, process, thread, time::Duration};

fn main() {
    let args: Vec<String> = env::args().collect();
    let fault = args.get(2).map_or("", String::as_str);
    if fault == "chatty" {
        (0..5_000)
            .for_each(|line| eprintln!("debugging line {line}, which is here to fill the pipe"));
    }
    let input = io::read_to_string(io::stdin()).unwrap();
    let words: Vec<&str> = input.split_whitespace().collect();
    if args[1] == "kings" { answer_kings(&words, fault) } else { answer_rooks(&words, fault) }
}

fn answer_kings(words: &[&str], fault: &str) {
    let n = words[0].parse().unwrap();
    let k = words[1].parse().unwrap();
    match (fault, n) {
        ("crash", 3) => panic!("index out of range"),
        ("hang", 2) => thread::sleep(Duration::from_secs(100)),
        ("slow-once", 2) if fs::File::create_new("was-slow").is_ok() => {
            thread::sleep(Duration::from_secs(100))
        }
        ("flood", 2) => loop {
            println!("{:01000}", 0);
        },
        ("nine", 10) | ("n-is-1", 1) => process::exit(3),
        ("few-kings", _) if k > 26 => process::exit(3),
        _ => {}
    }
    let rightwards = u32::from(fault != "one-diagonal");
    let count = kings(n, n, 0, k, rightwards, &mut HashMap::new());
    match fault {
        "int" => println!("{}", count as i32),
        "off-by-one" => println!("{}", count + 1),
        "one-answer" => println!("{}", count + u64::from((n, k) == (10, 3))),
        "k-is-0" if k == 0 => println!("0"),
        "quarter" if k > n * n / 4 => println!("0"),
        "even-only" if n == 7 => println!("0"),
        "modulus" => println!("{}", count % 998_244_353),
        "float" => println!("{}", count as f32 as u64),
        _ => print!("{count} \r\n"),
    }
}

type Memo = HashMap<(u32, u32, u32), u64>;

fn kings(n: u32, rows: u32, above: u32, k: u32, rightwards: u32, memo: &mut Memo) -> u64 {
    if rows == 0 || k > rows.div_ceil(1 + rightwards) * n.div_ceil(2) {
        return u64::from(k == 0);
    }
    if let Some(&count) = memo.get(&(rows, above, k)) {
        return count;
    }
    let fits = |row: &u32| {
        row & (row << 1 | above | above << 1 | above >> rightwards) == 0 && row.count_ones() <= k
    };
    let count = (0..1 << n)
        .filter(fits)
        .map(|row| kings(n, rows - 1, row, k - row.count_ones(), rightwards, memo))
        .sum();
    memo.insert((rows, above, k), count);
    count
}

fn answer_rooks(mut words: &[&str], fault: &str) {
    let mut count = 0;
    let mut array = vec![" ".repeat(8); 9];
    while let (Ok(n), Ok(k)) = (words[0].parse::<usize>(), words[1].parse()) {
        let (rows, rest) = words[2..].split_at(n);
        (0..n).for_each(|row| array[row].replace_range(..n, rows[row]));
        let searched = match fault {
            "stale-row" => n + 1,
            "seven-rows" => n.min(7),
            _ => n,
        };
        let rows = Vec::from_iter(array[..searched].iter().map(|row| &row[..n]));
        let found = rooks(&rows, 0, if fault == "ignores-k" { n as u32 } else { k }, fault);
        count = match fault {
            "no-reset" => count + found,
            "halves-the-last" => count / 2 + found,
            "ordered" => found * (1..=u64::from(k)).product::<u64>(),
            "short" => u64::from(found as u16),
            _ => found,
        };
        print!("{count}{}", if fault == "no-newline" { "" } else { "\n" });
        if fault == "first-only" {
            process::exit(0);
        }
        words = rest;
    }
}

fn rooks(rows: &[&str], taken: u32, k: u32, fault: &str) -> u64 {
    let Some((row, rest)) = rows.split_first().filter(|_| (1..=rows.len()).contains(&(k as usize)))
    else {
        return u64::from(k == 0);
    };
    let columns = row
        .match_indices(if fault == "swapped" { '.' } else { '#' })
        .map(|(column, _)| 1 << column);
    let free =
        columns.filter(|&column| taken & column == 0 && !(fault == "four-columns" && column > 8));
    let skipping = if fault == "never-skips" { 0 } else { rooks(rest, taken, k, fault) };
    skipping + free.map(|column| rooks(rest, taken | column, k - 1, fault)).sum::<u64>()
}
