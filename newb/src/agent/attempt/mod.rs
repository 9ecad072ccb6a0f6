//! The newcomer that tries the product.
