use nonattack::{KINGS, kings};

use crate::support::{at, full, kings_by_brute_force, kings_by_rows};

#[test]
fn every_cell_agrees_with_an_unrelated_method() {
    let mut cells = 0;
    for (n, row) in KINGS.iter().enumerate() {
        let counts = kings_by_rows(&full(n, n));
        for (k, &cell) in row.iter().enumerate() {
            assert_eq!(at(&counts, k), cell.into(), "n = {n}, k = {k}");
            assert_eq!(kings(n, k), Some(cell));
            cells += 1;
        }
    }
    assert_eq!(cells, 1111);
}

#[test]
fn small_boards_agree_with_brute_force() {
    for (n, row) in KINGS.iter().enumerate().take(7) {
        let counts = kings_by_brute_force(&full(n, n));
        assert!(row.iter().enumerate().all(|(k, &cell)| at(&counts, k) == cell.into()), "n = {n}");
    }
}

#[test]
fn lookups_work_in_constants_and_past_the_edges() {
    const LOOKUPS: [Option<u64>; 4] =
        [kings(4, 4), kings(10, 101), kings(0, usize::MAX), kings(11, 0)];
    const IN_A_TYPE: [u8; KINGS[3][2] as usize] = [0; _];
    assert_eq!(LOOKUPS, [Some(79), Some(0), Some(0), None]);
    assert_eq!(at(&kings_by_brute_force(&full(3, 3)), 2), (IN_A_TYPE.len() as u64).into());
}
