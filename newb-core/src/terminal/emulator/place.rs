//! The position of a row, which stays the same as the screen scrolls.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Place {
    pub alternate: bool,
    pub(super) row: isize,
}

impl Place {
    pub(super) fn below(self, rows: isize) -> Self {
        Self { row: self.row + rows, ..self }
    }

    /// How many rows below `top` it is, if it is not above it or on the other screen.
    pub(super) fn counted_from(self, top: Self) -> Option<usize> {
        usize::try_from(self.row - top.row).ok().filter(|_| self.alternate == top.alternate)
    }
}
