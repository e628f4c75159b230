//! Numbers as people read them. However small, each keeps three significant figures.

/// With no exponent, and all the digits before the point.
pub(crate) fn significant(value: f64) -> String {
    // The exponent is that of the rounded value, so 9.996 counts as 10.
    let exponent = format!("{value:.2e}").split_once('e').and_then(|(_, exponent)| exponent.parse().ok());
    let decimals = if value == 0.0 { 0 } else { (2 - exponent.unwrap_or(0_i32)).clamp(0, 15) as usize };
    format!("{value:.decimals$}")
}

pub(super) fn billions(rate: f64) -> String {
    significant(rate / 1e9)
}

pub(super) fn milliseconds(seconds: f64) -> String {
    significant(seconds * 1000.0)
}

pub(super) fn percent(share: f64) -> String {
    significant(share * 100.0) + "%"
}

pub(super) fn times(ratio: f64) -> String {
    significant(ratio) + "x"
}

/// A speedup as a change of rate, such as "+4.5%".
pub(super) fn change(speedup: f64) -> String {
    format!("{:+.1}%", (speedup - 1.0) * 100.0)
}

pub(super) fn change_range(speedups: [f64; 2]) -> String {
    speedups.map(change).join(" to ")
}

#[test]
fn no_figure_is_rounded_to_nothing() {
    let values = [0.0, 0.000_012_345, 0.4, 9.996, 99.94, 4128.3, -0.0567, f64::INFINITY];
    assert_eq!(
        values.map(significant),
        ["0", "0.0000123", "0.400", "10.0", "99.9", "4128", "-0.0567", "inf"]
    );
    assert_eq!(
        [billions(250_000.0), milliseconds(2e-6), percent(4e-4), times(0.04)],
        ["0.000250", "0.00200", "0.0400%", "0.0400x"]
    );
}
