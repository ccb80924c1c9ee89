//! Soft bodies.

use kerf2d::{Filter, Shape, SoftBody, Softening, Vec2};

use super::filter::filter_over;
use crate::bridge::{Error, FromJs, Input, Options, Result, given};

impl FromJs<'_> for SoftBody {
    fn from_js(input: Input) -> Result<Self> {
        input.options(|options| {
            if options.get::<f32>("mass")?.is_some() && options.get::<f32>("density")?.is_some() {
                return Err(Error::invalid("it has both a mass and a density: leave one out"));
            }
            let filter = filter_over(Filter::default(), options)?.unwrap_or_default();
            Ok(given!(layout(options)?.filter(filter), options, {
                "offset" => at,
                "velocity" => velocity,
                "spin" => spin,
                "mass" => mass,
                "density" => density,
                "spring" => spring,
                "nodeRadius" => node_radius,
                "skin" => skin,
                "pressure" => pressure,
                "tearStrain" => tear_strain,
                "yieldStrain" => yield_strain,
                "friction" => friction,
                "restitution" => restitution,
                "linearDamping" => linear_damping,
                "gravityScale" => gravity_scale,
                "cuttable" => cuttable,
                "userData" => user_data,
            }))
        })
    }
}

fn layout(options: &Options) -> Result<SoftBody> {
    Ok(match options.type_among(&["ring", "lattice", "rope", "custom"])? {
        "ring" => {
            let ring = SoftBody::ring(options.require("center")?, options.require("radius")?);
            given!(ring, options, { "segments" => segments })
        }
        "lattice" => SoftBody::lattice(options.require::<Shape>("shape")?, options.require("spacing")?),
        "rope" => SoftBody::rope(&options.require::<Vec<Vec2>>("points")?, options.require("spacing")?),
        _ => {
            let nodes: Vec<Vec2> = options.require("nodes")?;
            let net = SoftBody::custom(&nodes, &options.require::<Vec<[usize; 2]>>("springs")?);
            match options.get::<Vec<usize>>("outline")? {
                Some(outline) => net.outline(&outline),
                None => net,
            }
        }
    })
}

impl FromJs<'_> for Softening {
    fn from_js(input: Input) -> Result<Self> {
        input.options(|options| {
            Ok(given!(Self::new(options.require("spacing")?), options, {
                "spring" => spring,
                "nodeRadius" => node_radius,
                "yieldStrain" => yield_strain,
                "tearStrain" => tear_strain,
            }))
        })
    }
}
