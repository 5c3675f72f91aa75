//! Costs as exact decimals, so that 0.1 and 0.2 make 0.3.

/// A cost in billionths.
pub(crate) type Price = u128;

pub(crate) const ONE: Price = 1_000_000_000;
const LARGEST: f64 = 1e15;
/// A cost that would change by more than this share is no longer the user's.
const MOST_ROUNDING: f64 = 1e-4;

pub(crate) fn from_number(number: f64) -> Result<Price, String> {
    if !(0.0..=LARGEST).contains(&number) {
        return Err(format!("a cost must lie between 0 and {LARGEST:e}, and {number} does not"));
    }
    // The digits as they print: a large number's binary fraction is off in the ninth decimal.
    let text = if number.fract() == 0.0 { String::new() } else { number.to_string() };
    let fraction: f64 = text.find('.').and_then(|dot| text[dot..].parse().ok()).unwrap_or(0.0);
    let price = number as Price * ONE + (fraction * ONE as f64).round() as Price;
    if (to_number(price) - number).abs() > number * MOST_ROUNDING {
        return Err(format!("costs are read to nine decimals, and {number} needs a smaller unit"));
    }
    Ok(price)
}

pub(crate) fn to_number(price: Price) -> f64 {
    if price.is_multiple_of(ONE) { (price / ONE) as f64 } else { price as f64 / ONE as f64 }
}

/// The costliest action is at most this many units, so 65,535 of them fit the search's 64 bits.
const MOST_UNITS: Price = 1 << 48;

/// The largest unit that measures every price, or a coarser one if that is too fine to search with.
pub(crate) fn common_unit(prices: impl Iterator<Item = Price>) -> Price {
    let (mut unit, mut costliest) = (0, 0);
    for mut price in prices {
        costliest = price.max(costliest);
        while price != 0 && price != unit {
            (unit, price) = (price, unit % price);
        }
    }
    if costliest > unit * MOST_UNITS { costliest.div_ceil(MOST_UNITS) } else { unit.max(1) }
}
