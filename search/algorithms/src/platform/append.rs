//! Appending to a vector in a hot loop.
#![allow(unsafe_code)]

use std::mem::MaybeUninit;

/// Appends into the room that a vector already has.
///
/// `Vec::push` may grow the vector, so its fields cannot stay in registers. This never grows.
pub struct Appender<'a, T> {
    room: &'a mut [MaybeUninit<T>],
    /// The slots at the front of `room` that hold items.
    len: usize,
    overflowed: bool,
}

impl<T> Appender<'_, T> {
    /// Makes an item in its place and lends it back, if there is room.
    #[inline(always)]
    pub fn push_with(&mut self, make: impl FnOnce() -> T) -> Option<&mut T> {
        self.write(true, make)
    }

    /// Appends an item if it is `wanted`, without a branch on that. It needs room in either case.
    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, item: T)
    where
        T: Copy,
    {
        self.write(wanted, || item);
    }

    #[inline(always)]
    fn write(&mut self, keep: bool, make: impl FnOnce() -> T) -> Option<&mut T> {
        let Some(slot) = self.room.get_mut(self.len) else {
            std::hint::cold_path();
            self.overflowed = true;
            return None;
        };
        let item = slot.write(make());
        self.len += usize::from(keep);
        Some(item)
    }
}

/// Lets `fill` append to `items`, and says whether there was room for everything.
#[inline(always)]
pub fn append<T>(items: &mut Vec<T>, fill: impl FnOnce(&mut Appender<'_, T>)) -> bool {
    let mut appender = Appender { room: items.spare_capacity_mut(), len: 0, overflowed: false };
    fill(&mut appender);
    let Appender { len, overflowed, .. } = appender;
    // SAFETY: `write` has initialised the first `len` spare slots. Only this function makes
    // appenders, and `fill` accepts any lifetime, so it cannot swap in another.
    unsafe { items.set_len(items.len() + len) };
    !overflowed
}
