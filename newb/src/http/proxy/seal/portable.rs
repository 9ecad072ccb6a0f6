//! Other systems have no way to watch a program's connections without privileges.

use std::io;
use std::net::SocketAddr;

pub(super) enum Filter {}

pub(super) enum Connect {}

impl Filter {
    pub(super) fn install() -> io::Result<Option<Self>> {
        Ok(None)
    }

    pub(super) async fn next(&self) -> Option<Connect> {
        match *self {}
    }

    pub(super) fn answer(&self, _: &Connect, _: bool) {
        match *self {}
    }
}

impl Connect {
    pub(super) fn address(&self) -> Option<SocketAddr> {
        match *self {}
    }

    pub(super) fn is_tcp(&self) -> bool {
        match *self {}
    }

    pub(super) fn process(&self) -> u32 {
        match *self {}
    }

    pub(super) fn command(&self) -> String {
        match *self {}
    }

    pub(super) fn environment(&self) -> String {
        match *self {}
    }
}
