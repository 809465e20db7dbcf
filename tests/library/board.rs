use nonattack::{Board, Error};

use crate::support::{Dice, full, random_board};

#[test]
fn text_reads_back_equal() {
    let mut dice = Dice::new(40);
    for _ in 0..200 {
        let board = random_board(&mut dice, 9, 150);
        assert_eq!(board.to_string().parse(), Ok(board));
    }
    assert_eq!("".parse(), Ok(full(0, 0)));
    assert_eq!("\r\n  ## \r\n\r\n\t##\r\n".parse(), Ok(full(2, 2)));
}

#[test]
fn bad_text_is_refused_with_its_place() {
    let error = |text: &str| text.parse::<Board>().unwrap_err();
    assert!(matches!(error("##\n #é"), Error::UnknownMark { line: 2, column: 3, mark: 'é', .. }));
    assert!(matches!(error("##\n\n#"), Error::RaggedRow { line: 3, expected: 2, found: 1, .. }));
    assert!(matches!(error(&"#".repeat(4097)), Error::SideTooLong { side: 4097, .. }));
}

#[test]
fn a_side_is_checked_before_anything_is_made() {
    let refusal = Board::from_fn(usize::MAX, usize::MAX, |_, _| unreachable!());
    assert!(matches!(refusal, Err(Error::SideTooLong { .. })));
    assert_eq!(full(4096, 1).size(), (4096, 1));
}

#[test]
fn nothing_off_the_board_is_usable() {
    let board = full(2, 3);
    assert!(board.is_usable(1, 2));
    assert!(
        !board.is_usable(2, 0)
            && !board.is_usable(0, 3)
            && !board.is_usable(usize::MAX, usize::MAX)
    );
}
