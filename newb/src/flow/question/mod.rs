//! Questions to a flow's docs or screen, and their graders.

pub(crate) mod public {}
