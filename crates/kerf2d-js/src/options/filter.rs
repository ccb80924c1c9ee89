//! The keys `category`, `mask` and `target`.

use kerf2d::{Filter, Target};

use crate::bridge::{AnyBody, Bits, Error, Options, Result};

/// `default`, with what `options` change of it. Nothing if they have neither key.
pub(super) fn filter_over(default: Filter, options: &Options) -> Result<Option<Filter>> {
    let (category, mask) = (options.get::<Bits>("category")?, options.get::<Bits>("mask")?);
    Ok((category.is_some() || mask.is_some()).then(|| {
        let or = |bits: Option<Bits>, default| bits.map_or(default, |bits| bits.0);
        Filter::new(or(category, default.category()), or(mask, default.mask()))
    }))
}

/// That of a query or a cut, which is in every category unless it says otherwise.
pub(crate) fn search_filter(options: &Options) -> Result<Option<Filter>> {
    filter_over(Filter::new(u32::MAX, u32::MAX), options)
}

pub(crate) fn target(options: &Options) -> Result<Option<Target>> {
    match (options.get::<AnyBody>("target")?, search_filter(options)?) {
        (Some(_), Some(_)) => {
            Err(Error::invalid("it has both a target and a category or mask: leave one out"))
        }
        (Some(body), None) => Ok(Some(body.0.into())),
        (None, filter) => Ok(filter.map(Target::from)),
    }
}
