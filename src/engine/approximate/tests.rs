use super::{walk::Level, *};
use crate::engine::{
    board::Board,
    question::{Budget, Piece},
    run::Progress,
    simd::Simd,
};
#[test]
fn probe() {
    for (piece, f, ks) in [
        (Piece::Rook, "thin-100.txt", vec![10, 30, 50, 69, 90, 97, 99]),
        (Piece::Rook, "dense-100.txt", vec![50, 90, 99]),
        (Piece::Rook, "sparse-200.txt", vec![100, 180, 199]),
        (Piece::King, "h100", vec![100, 500, 1000, 1500]),
    ] {
        let board: Board =
            std::fs::read_to_string(format!("/tmp/ap/{f}")).unwrap().parse().unwrap();
        let task = Task { piece, board, seconds: 1.0, seed: 1 };
        let mut walk =
            task.start(None, &Budget { machine: Some((1, Simd::Avx2)), ..Budget::default() }).walk;
        for &k in ks.iter().rev() {
            let s =
                Progress::unwatched(|p| walk.tune(k, &mut clock::Deadline::new(9.0, p).clock()))
                    .unwrap();
            walk.enter(s);
            walk.sweep(1000, &mut []);
            let mut t = vec![Level::default(); 3000];
            let t0 = std::time::Instant::now();
            let ms: Vec<f64> = (0..400)
                .map(|_| {
                    t[k] = Level::default();
                    walk.sweep(200, &mut t);
                    t[k].mean().unwrap_or(0.0)
                })
                .collect();
            let dt = t0.elapsed().as_secs_f64() / 80000.0;
            let m = ms.iter().sum::<f64>() / 400.0;
            let v = ms.iter().map(|x| (x / m - 1.0) * (x / m - 1.0)).sum::<f64>() / 400.0 * 200.0;
            println!(
                "{f} {k} digits {} F={m:.3} ns={:.0} relvar/sweep={v:.2e} xF={:.3} sqrt(vt)={:.2e}",
                32 - s.trailing_zeros(),
                dt * 1e9,
                v * m,
                (v * dt).sqrt()
            );
        }
    }
}
