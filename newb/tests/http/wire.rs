//! HTTP/1.1 as it is on the wire, with nothing tidied, for both ends of a test.

use std::io::{BufRead, Read, Write};

pub trait Stream: Read + Write + Send {}

impl<T: Read + Write + Send> Stream for T {}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Message {
    pub first_line: String,
    pub headers: Vec<(String, String)>,
    pub chunks: Vec<Vec<u8>>,
    /// Whether the body came to its proper end.
    pub whole: bool,
}

fn line(from: &mut impl BufRead) -> Option<String> {
    let mut line = Vec::new();
    from.read_until(b'\n', &mut line).ok().filter(|length| *length > 0)?;
    Some(line.trim_ascii_end().iter().map(|&byte| char::from(byte)).collect())
}

pub fn read_chunk(from: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut chunk = vec![0; usize::from_str_radix(&line(from)?, 16).ok()?];
    from.read_exact(&mut chunk).ok()?;
    line(from).map(|_| chunk)
}

impl Message {
    pub fn read_head(from: &mut impl BufRead) -> Option<Self> {
        let first_line = line(from)?;
        let lines = std::iter::from_fn(|| line(from).filter(|line| !line.is_empty()));
        let split = |line: String| line.split_once(": ").map(|(name, value)| (name.to_lowercase(), value.to_owned()));
        Some(Self { first_line, headers: lines.filter_map(split).collect(), ..Self::default() })
    }

    pub fn read(from: &mut impl BufRead) -> Option<Self> {
        let mut message = Self::read_head(from)?;
        if message.header("transfer-encoding").is_some() {
            while !message.whole
                && let Some(chunk) = read_chunk(from)
            {
                message.whole = chunk.is_empty();
                message.chunks.extend(Some(chunk).filter(|chunk| !chunk.is_empty()));
            }
        } else {
            let length: u64 = message.header("content-length").map_or(0, |length| length.parse().unwrap());
            let mut body = Vec::new();
            message.whole = from.take(length).read_to_end(&mut body).is_ok_and(|read| read as u64 == length);
            message.chunks.push(body);
        }
        Some(message)
    }

    pub fn all(&self, name: &str) -> Vec<&str> {
        self.headers.iter().filter(|(own, _)| own == name).map(|(_, value)| value.as_str()).collect()
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.all(name).first().copied()
    }

    /// Of a request.
    pub fn path(&self) -> &str {
        let target = self.first_line.split(' ').nth(1).unwrap();
        target.strip_prefix("http://").map_or(target, |rest| &rest[rest.find('/').unwrap()..])
    }

    /// Of a reply.
    pub fn status(&self) -> u16 {
        self.first_line[9..12].parse().unwrap()
    }

    pub fn body(&self) -> Vec<u8> {
        self.chunks.concat()
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body()).into_owned()
    }
}

/// A message with its length.
pub fn message(first_line: &str, headers: &[&str], body: impl AsRef<[u8]>) -> Vec<u8> {
    let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
    let head = format!("{first_line}\r\n{headers}Content-Length: {}\r\n\r\n", body.as_ref().len());
    [head.as_bytes(), body.as_ref()].concat()
}

pub fn ok(headers: &[&str], body: impl AsRef<[u8]>) -> Vec<u8> {
    message("HTTP/1.1 200 OK", headers, body)
}

pub fn chunk(data: impl AsRef<[u8]>) -> Vec<u8> {
    [format!("{:x}\r\n", data.as_ref().len()).as_bytes(), data.as_ref(), b"\r\n"].concat()
}

pub fn gzip(plain: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    encoder.write_all(plain.as_ref()).unwrap();
    encoder.finish().unwrap()
}

pub fn gunzip(packed: &[u8]) -> String {
    std::io::read_to_string(flate2::read::GzDecoder::new(packed)).unwrap()
}

#[allow(deprecated, reason = "it is the provider that newb is built with")]
pub fn crypto() -> std::sync::Arc<rustls::crypto::CryptoProvider> {
    rustls::crypto::ring::default_provider().into()
}
