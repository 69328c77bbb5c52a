//! The frame around a stored table, a checkpoint, or the index of some scratch files.
//!
//! A header names the kind of file and its format version, and holds an XXH3 checksum of the body.
//! The checksum's seed ties a file to its place, so that a renamed file counts as damaged.

use xxhash_rust::xxh3::xxh3_64_with_seed;

/// The format version of every kind of file.
pub const VERSION: u64 = 1;
/// The length of a [`Frame::Binary`] header, which keeps the body aligned to a cache line.
pub const BINARY_HEADER_LEN: usize = 64;

/// A kind of file, with the magic text that begins it.
#[derive(Clone, Copy)]
pub enum Frame {
    /// The magic is followed by the version, the body's length and the checksum, in eight
    /// little-endian bytes each, and then by zeros.
    Binary(&'static [u8; 16]),
    /// The magic is followed by the version, a space, the checksum in hexadecimal, and a newline.
    Text(&'static str),
}

/// Why a frame is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameError {
    /// The file is of another kind.
    Magic,
    /// The file has a version that this release cannot read.
    Version(u64),
    Length,
    Checksum,
}

impl Frame {
    /// The bytes that go before `body`.
    pub fn header(self, seed: u64, body: &[u8]) -> Vec<u8> {
        let checksum = xxh3_64_with_seed(body, seed);
        match self {
            Self::Binary(magic) => {
                let fields = [VERSION, body.len() as u64, checksum, 0, 0, 0].map(u64::to_le_bytes);
                [magic, fields.as_flattened()].concat()
            }
            Self::Text(magic) => format!("{magic}{VERSION} {checksum:016x}\n").into_bytes(),
        }
    }

    /// The body of a file, once every byte has been checked.
    pub fn body(self, seed: u64, file: &[u8]) -> Result<&[u8], FrameError> {
        let body = match self {
            Self::Binary(magic) => after_fields(magic, file)?,
            Self::Text(magic) => after_line(magic, file)?,
        };
        let is_intact = file[..file.len() - body.len()] == self.header(seed, body);
        is_intact.then_some(body).ok_or(FrameError::Checksum)
    }
}

fn after_fields<'a>(magic: &[u8], file: &'a [u8]) -> Result<&'a [u8], FrameError> {
    let parts = file.split_first_chunk::<BINARY_HEADER_LEN>().filter(|_| file.starts_with(magic));
    let (header, body) = parts.ok_or(FrameError::Magic)?;
    match [2, 3].map(|field| u64::from_le_bytes(header.as_chunks().0[field])) {
        [VERSION, length] => {
            (length == body.len() as u64).then_some(body).ok_or(FrameError::Length)
        }
        [version, _] => Err(FrameError::Version(version)),
    }
}

fn after_line<'a>(magic: &str, file: &'a [u8]) -> Result<&'a [u8], FrameError> {
    let rest = file.strip_prefix(magic.as_bytes()).ok_or(FrameError::Magic)?;
    let end = rest.iter().position(|&byte| byte == b'\n').ok_or(FrameError::Length)?;
    let line = String::from_utf8_lossy(&rest[..end]);
    match line.split_once(' ').and_then(|(version, _)| version.parse::<u32>().ok()).map(u64::from) {
        Some(version) if version > VERSION => Err(FrameError::Version(version)),
        _ => Ok(&rest[end + 1..]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_change_to_a_file_is_noticed() {
        for (frame, version_at) in
            [(Frame::Binary(b"sixteen letters\n"), 16), (Frame::Text("a "), 2)]
        {
            let file = [&frame.header(7, b"body")[..], b"body"].concat();
            assert_eq!(frame.body(7, &file), Ok(&b"body"[..]));
            assert_eq!(frame.body(8, &file), Err(FrameError::Checksum));
            for at in 0..file.len() {
                let mut changed = file.clone();
                changed[at] += 1;
                let error = frame.body(7, &changed).unwrap_err();
                assert_eq!(error == FrameError::Version(2), at == version_at);
                assert!(frame.body(7, &file[..at]).is_err());
            }
        }
    }
}
