//! Counts that cannot overflow.

use std::fmt;
use std::ops::AddAssign;

/// Counts are only added and printed, so their digits are decimal.
const BASE: u64 = 10_u64.pow(18);

/// A number of solutions, of any size. It displays in decimal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Count {
    /// In base [`BASE`], the lowest first. The last is not 0.
    digits: Vec<u64>,
}

impl Count {
    /// The count as a machine integer, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        let shift =
            |high: u128, &digit: &u64| high.checked_mul(BASE.into())?.checked_add(digit.into());
        self.digits.iter().rev().try_fold(0, shift)
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        self.digits.capacity() * size_of::<u64>()
    }
}

impl From<u64> for Count {
    fn from(number: u64) -> Self {
        let rests = std::iter::successors(Some(number), |rest| Some(rest / BASE));
        Self { digits: rests.take_while(|&rest| rest > 0).map(|rest| rest % BASE).collect() }
    }
}

impl AddAssign<&Self> for Count {
    fn add_assign(&mut self, other: &Self) {
        self.digits.resize(self.digits.len().max(other.digits.len()), 0);
        let mut carry = 0;
        for (place, digit) in self.digits.iter_mut().enumerate() {
            let sum = *digit + other.digits.get(place).unwrap_or(&0) + carry;
            (*digit, carry) = (sum % BASE, sum / BASE);
        }
        self.digits.extend((carry > 0).then_some(carry));
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut digits = self.digits.iter().rev();
        let highest = digits.next().unwrap_or(&0).to_string();
        f.pad_integral(true, "", &digits.fold(highest, |text, digit| format!("{text}{digit:018}")))
    }
}

#[cfg(test)]
mod tests {
    use super::Count;

    #[test]
    fn doubling_passes_every_machine_integer() {
        let mut count = Count::from(1);
        for power in 0..200 {
            assert_eq!(count.to_u128(), 1_u128.checked_shl(power));
            count += &count.clone();
        }
        let expected = "1606938044258990275541962092341162602522202993782792835301376";
        assert_eq!(count.to_string(), expected);
        assert_eq!(Count::default().to_string(), "0");
        assert_eq!(Count::from(u64::MAX).to_string(), u64::MAX.to_string());
    }
}
