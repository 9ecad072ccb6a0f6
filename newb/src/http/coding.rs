//! Content codings. Bodies are kept decompressed, so that they can be read and masked, and no
//! decompression yields more than the limit for one body.

use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::read::{DeflateDecoder, MultiGzDecoder, ZlibDecoder};
use flate2::write::{GzEncoder, ZlibEncoder};
use serde::{Deserialize, Serialize};

use super::MAX_BODY;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Coding {
    Gzip,
    Deflate,
    Br,
    Zstd,
}

/// If the body is not `whole`, this gives as much as can be read. The error starts with "its body".
pub(super) fn decompress(body: &[u8], codings: &[Coding], whole: bool) -> Result<Vec<u8>, String> {
    codings.iter().rev().try_fold(body.to_vec(), |packed, coding| {
        let mut plain = Vec::new();
        let outcome = coding.read_into(&packed, &mut plain);
        match outcome {
            _ if plain.len() > MAX_BODY => Err(super::too_large("its body, once decompressed,")),
            Err(cause) if whole && !packed.is_empty() => {
                Err(format!("its body cannot be decompressed, so secrets in it cannot be masked: {cause}."))
            }
            _ => Ok(plain),
        }
    })
}

/// Where the coding allows, each piece can be decompressed as soon as it arrives.
pub(super) fn compress(pieces: Vec<Vec<u8>>, codings: &[Coding]) -> io::Result<Vec<Vec<u8>>> {
    codings.iter().try_fold(pieces, |pieces, coding| coding.write(&pieces))
}

impl Coding {
    fn read_into(self, mut packed: &[u8], plain: &mut Vec<u8>) -> io::Result<()> {
        let mut drain = |reader: &mut dyn Read| {
            let room = (MAX_BODY + 1).saturating_sub(plain.len());
            reader.take(room as u64).read_to_end(plain).map(|_| plain.len() <= MAX_BODY)
        };
        let has_zlib_header = matches!(*packed, [a, b, ..] if a & 15 == 8 && u16::from_be_bytes([a, b]) % 31 == 0);
        match self {
            Self::Gzip => drain(&mut MultiGzDecoder::new(packed)).map(drop),
            Self::Deflate if has_zlib_header => drain(&mut ZlibDecoder::new(packed)).map(drop),
            Self::Deflate => drain(&mut DeflateDecoder::new(packed)).map(drop),
            Self::Br => drain(&mut brotli_decompressor::Decompressor::new(packed, 4096)).map(drop),
            Self::Zstd => {
                while !packed.is_empty()
                    && drain(&mut ruzstd::decoding::StreamingDecoder::new(&mut packed).map_err(io::Error::other)?)?
                {
                }
                Ok(())
            }
        }
    }

    fn write(self, pieces: &[Vec<u8>]) -> io::Result<Vec<Vec<u8>>> {
        match self {
            Self::Gzip => {
                let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
                let mut packed = Vec::new();
                for piece in pieces {
                    encoder.write_all(piece)?;
                    encoder.flush()?;
                    packed.push(std::mem::take(encoder.get_mut()));
                }
                packed.push(encoder.finish()?);
                Ok(packed)
            }
            Self::Deflate => {
                let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
                encoder.write_all(&pieces.concat())?;
                Ok(vec![encoder.finish()?])
            }
            Self::Br => Ok(vec![stored_brotli(&pieces.concat())]),
            Self::Zstd => {
                let level = ruzstd::encoding::CompressionLevel::Uncompressed;
                Ok(vec![ruzstd::encoding::compress_to_vec(pieces.concat().as_slice(), level)])
            }
        }
    }
}

/// A Brotli stream of uncompressed meta-blocks (RFC 7932, 9.2), which spares us a whole encoder.
fn stored_brotli(plain: &[u8]) -> Vec<u8> {
    const WINDOW_AND_PADDING: u8 = 0b0000_1100;
    const UNCOMPRESSED: u32 = 1 << 19;
    const LAST_AND_EMPTY: u8 = 0b11;
    let mut packed = vec![WINDOW_AND_PADDING];
    for block in plain.chunks(1 << 16) {
        packed.extend(&((block.len() as u32 - 1) << 3 | UNCOMPRESSED).to_le_bytes()[..3]);
        packed.extend(block);
    }
    packed.push(LAST_AND_EMPTY);
    packed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_coding_gives_back_what_went_in() {
        let mut random = fastrand::Rng::with_seed(6);
        for codings in [&[Coding::Gzip][..], &[Coding::Deflate], &[Coding::Br], &[Coding::Zstd, Coding::Gzip]] {
            for length in [0, 1, 300, 1 << 16, (1 << 17) + 1] {
                let plain: Vec<u8> = (0..length).map(|_| random.u8(..)).collect();
                let pieces = plain.chunks(random.usize(100..5000)).map(<[u8]>::to_vec).collect();
                let packed = compress(pieces, codings).unwrap().concat();
                assert!(decompress(&packed, codings, true).unwrap() == plain, "{codings:?}, {length} bytes");
            }
        }
    }
}
