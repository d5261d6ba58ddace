use super::FileProblem;
use crate::diagnostic::Error;
use std::{
    fs,
    io::{self, Write},
    path::Path,
};

/// Replaces a file that exists, so that a crash or a full disk leaves either the old text or
/// the new. A link still leads to it, and its permissions stay.
pub(crate) fn replace_file(path: &Path, content: &[u8]) -> Result<(), Error> {
    let replace = || {
        let real = path.canonicalize()?;
        let metadata = fs::metadata(&real)?;
        if !metadata.is_file() || metadata.permissions().readonly() {
            return Err(io::Error::other("it is read-only, or not an ordinary file"));
        }
        let mut draft = tempfile::NamedTempFile::new_in(real.parent().unwrap_or(&real))?;
        draft.as_file_mut().write_all(content)?;
        draft.as_file().set_permissions(metadata.permissions())?;
        draft.as_file().sync_all()?;
        draft.persist(&real)?;
        Ok(())
    };
    replace().map_err(|cause| FileProblem::writing(path, cause))
}
