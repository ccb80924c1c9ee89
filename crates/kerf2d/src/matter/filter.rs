//! Which things meet which.

/// Says which fixtures meet: a pair does if each one's category shares a bit with the other's mask.
///
/// The default is in category 1, and meets every category.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "collision groups", alias = "collision layers")]
pub struct Filter {
    pub(crate) category: u32,
    pub(crate) mask: u32,
}

impl Filter {
    /// The filter of something that is in the categories `category`, and meets those in `mask`.
    pub const fn new(category: u32, mask: u32) -> Self {
        Self { category, mask }
    }

    /// The categories that this is in.
    pub const fn category(self) -> u32 {
        self.category
    }

    /// The categories that this meets.
    pub const fn mask(self) -> u32 {
        self.mask
    }

    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        self.category & other.mask != 0 && other.category & self.mask != 0
    }
}

impl Default for Filter {
    fn default() -> Self {
        Self::new(1, u32::MAX)
    }
}
