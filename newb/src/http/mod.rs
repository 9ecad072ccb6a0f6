//! The proxy that records and replays a tested program's HTTP traffic.
