//! Errors and warnings. Each stage has an enum of its problems; an [`Error`] is one at a place.

mod code;
mod error;
mod excerpt;
#[cfg(feature = "runner")]
mod render;

pub use code::ErrorCode;
pub use error::Error;
#[cfg(feature = "runner")]
pub(crate) use render::wants_color;

use crate::text::Site;

/// Something that went wrong in one stage, with its message and its help.
pub(crate) trait Problem: miette::Diagnostic + Sized {
    fn error_code(&self) -> ErrorCode;

    fn at(self, site: Site) -> Error {
        Error::new(&self).located(site)
    }
}
