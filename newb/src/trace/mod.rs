//! A test's run as a page, a cast or a picture.
