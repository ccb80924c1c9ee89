//! Why a call was refused, and where in its arguments.

use wasm_bindgen::JsValue;

use super::host;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Boxed, because almost every function returns one.
pub(crate) struct Error(Box<Refusal>);

struct Refusal {
    /// One of `ErrorCode` in `js/error.ts`.
    code: &'static str,
    /// Such as `.shapes[0].radius`.
    path: String,
    cause: String,
}

impl Error {
    pub(crate) fn new(code: &'static str, cause: String) -> Self {
        Self(Box::new(Refusal { code, path: String::new(), cause }))
    }

    pub(crate) fn invalid(cause: &str) -> Self {
        Self::new("invalid", cause.into())
    }

    /// `js/` asked for a property or a method that is not here.
    pub(crate) fn no_member() -> Self {
        Self::invalid("the wasm file lacks this: it must come from the same release as the script")
    }

    pub(crate) fn under(mut self, key: &str) -> Self {
        self.0.path = format!(".{key}{}", self.0.path);
        self
    }

    pub(crate) fn in_item(mut self, index: usize) -> Self {
        self.0.path = format!("[{index}]{}", self.0.path);
        self
    }
}

impl From<kerf2d::Error> for Error {
    fn from(error: kerf2d::Error) -> Self {
        let code = match error {
            kerf2d::Error::NotFinite { .. } => "notFinite",
            kerf2d::Error::OutOfRange { .. } => "outOfRange",
            kerf2d::Error::BadCount { .. } => "badCount",
            kerf2d::Error::NoArea { .. } => "noArea",
            kerf2d::Error::StaleHandle { .. } => "staleHandle",
            _ => "invalid",
        };
        Self::new(code, error.to_string())
    }
}

impl From<Error> for JsValue {
    fn from(Error(refusal): Error) -> Self {
        host::refusal(refusal.code, refusal.path.strip_prefix('.').unwrap_or(&refusal.path), &refusal.cause)
    }
}
