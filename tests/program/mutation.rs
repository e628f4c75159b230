//! Seeded damage to a file. The library's own tests use this too.

const NUMBERS: [&str; 10] =
    ["0", "-1", "1", "255", "299", "65536", "4294967295", "18446744073709551616", "1e308", "nan"];

/// `count` copies of `original`, each with one to three changes.
pub fn mutants(original: &[u8], count: usize) -> impl Iterator<Item = Vec<u8>> {
    let mut state = 0x9E37_79B9_7F4A_7C15_u64;
    let mut roll = move |sides: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % sides.max(1)
    };
    (0..count).map(move |_| {
        let mut bytes = original.to_vec();
        for _ in 0..1 + roll(5) / 2 {
            let at = roll(bytes.len());
            let end = (at + 1 + roll(24)).min(bytes.len());
            let (place, with) = match roll(12) {
                0 => (at..bytes.len(), Vec::new()),
                1 => (at..end, Vec::new()),
                2 => (at..at, bytes[at..end].repeat(1 + roll(2000))),
                3..=5 => (at..end.min(at + 1), vec![roll(256) as u8]),
                // Most changes leave the syntax whole, so that they reach the checks behind it.
                _ => {
                    let start = at + bytes[at..].iter().take_while(|byte| !byte.is_ascii_digit()).count();
                    let digits = bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
                    (start..start + digits, NUMBERS[roll(NUMBERS.len())].into())
                }
            };
            bytes.splice(place, with);
        }
        bytes
    })
}
