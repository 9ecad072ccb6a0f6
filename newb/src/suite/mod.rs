//! Tests files, their discovery, and the runners.
