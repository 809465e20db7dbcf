use super::*;
use crate::support::Dice;

/// Limbs at the edges, where carries happen, are as likely as any other.
fn random(dice: &mut Dice, most_limbs: usize) -> Count {
    let limbs: Vec<_> = (0..dice.below(most_limbs + 1))
        .map(|_| [0, 1, u64::MAX, dice.word(), dice.word() >> 40][dice.below(5)])
        .collect();
    Count::from_limbs(&limbs)
}

fn sum(a: &Count, b: &Count) -> Count {
    let mut sum = a.clone();
    sum.add(b);
    sum
}

#[test]
fn agrees_with_u128() {
    let mut dice = Dice::new(2);
    for _ in 0..20_000 {
        let a = random(&mut dice, 2);
        let b = random(&mut dice, 2);
        let x = a.to_u128().unwrap();
        let y = b.to_u128().unwrap();
        let modulus = NonZeroU64::new(dice.word() >> dice.below(64)).unwrap_or(NonZeroU64::MIN);
        assert_eq!(sum(&a, &b).to_u128(), x.checked_add(y));
        assert_eq!(a.times(&b).to_u128(), x.checked_mul(y));
        assert_eq!(a.cmp(&b), x.cmp(&y));
        assert_eq!(u128::from(a.remainder(modulus)), x % u128::from(modulus.get()));
    }
}

#[test]
fn keeps_the_identities_of_arithmetic() {
    let mut dice = Dice::new(3);
    for _ in 0..5_000 {
        let [a, b, c] = [(); 3].map(|()| random(&mut dice, 7));
        assert_eq!(a.times(&sum(&b, &c)), sum(&b.times(&a), &c.times(&a)));
        assert_eq!(a.times(&b).times(&c), a.times(&b.times(&c)));

        let mut back = sum(&a, &b);
        back.subtract(&b);
        assert_eq!(back, a);

        let up = dice.word();
        let down = dice.word() | 1;
        let mut scaled = a.times(&down.into());
        scaled.scale(up, down);
        assert_eq!(scaled, a.times(&up.into()));
    }
}

#[test]
fn decimal_digits_read_back() {
    let mut dice = Dice::new(4);
    for _ in 0..2_000 {
        let count = random(&mut dice, 9);
        let text = count.to_string();
        let read = text.bytes().fold(Count::ZERO, |high, digit| {
            sum(&high.times(&10.into()), &u64::from(digit - b'0').into())
        });
        assert_eq!(read, count);
        assert!(text == "0" || !text.starts_with('0'));
        assert_eq!(format!("{count:>200}"), format!("{text:>200}"));
    }
}

#[test]
fn floats_and_bytes_are_those_of_the_digits() {
    let mut dice = Dice::new(200);
    for _ in 0..2000 {
        let count = random(&mut dice, 18);
        assert_eq!(count.to_f64(), count.to_string().parse::<f64>().unwrap(), "{count}");
        let bytes = count.to_bytes_le();
        let mut again = Count::ZERO;
        bytes.iter().rev().for_each(|&byte| again.multiply_add(256, byte.into()));
        assert!(again == count && bytes.last() != Some(&0), "{count}");
    }
}

#[test]
fn shares_hold_past_the_range_of_a_float() {
    let mut dice = Dice::new(201);
    for _ in 0..200 {
        let part = sum(&random(&mut dice, 40), &1.into());
        let factor = 1 + (dice.word() >> dice.below(64)) / 2;
        let whole = part.times(&factor.into());
        assert!((part.share_of(&whole) * factor as f64 - 1.0).abs() < 1e-15, "{part} {factor}");
    }
    assert_eq!(Count::ZERO.share_of(&Count::ZERO), 0.0);
}

#[test]
fn operators_and_conversions_agree_with_machine_numbers() {
    let mut dice = Dice::new(63);
    for _ in 0..200 {
        let [x, y] = [(); 2].map(|()| (dice.below(1 << 30) as u64) << dice.below(34));
        let [a, b] = [x, y].map(Count::from);
        let product = u128::from(x) * u128::from(y);
        assert_eq!((&a + &b).to_u128(), Some(u128::from(x) + u128::from(y)));
        assert_eq!((a.clone() * b.clone()).to_u128(), Some(product));
        assert_eq!((&a * &b).to_u64(), u64::try_from(product).ok());
        assert_eq!(product.to_string().parse(), Ok(&a * &b));
        assert_eq!([&a, &b, &a].into_iter().sum::<Count>(), a.clone() + b + a);
    }
    let googol: Count = format!("1{}", "0".repeat(100)).parse().unwrap();
    let far_past_a_float = (0..9).fold(googol.clone(), |power, _| power * googol.clone());
    assert!((far_past_a_float.ln() / std::f64::consts::LN_10 - 1000.0).abs() < 1e-9);
    assert_eq!(Count::ZERO.ln(), f64::NEG_INFINITY);
    assert!(["", "-1", "1.0", "12x"].iter().all(|text| text.parse::<Count>().is_err()));
}
