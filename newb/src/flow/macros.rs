//! The macro that public verbs are written with.

/// Writes a verb that panics and its twin that does not, from the twin's body.
macro_rules! verbs {
    ($($(#[$doc:meta])* fn $verb:ident / $twin:ident($flow:ident $(, $name:ident: $kind:ty)*) $body:block)*) => {
        impl Flow {$(
            $(#[$doc])*
            #[track_caller]
            pub fn $verb(&mut self $(, $name: $kind)*) -> &mut Self {
                $crate::flow::run::or_panic(self.$twin($($name),*))
            }

            #[doc = concat!("[`", stringify!($verb), "`](Self::", stringify!($verb), "), returning its failure.")]
            #[track_caller]
            pub fn $twin(&mut self $(, $name: $kind)*) -> Result<&mut Self> {
                let $flow = self;
                let done: Result<()> = $body;
                done.map(|()| $flow)
            }
        )*}
    };
}
pub(super) use verbs;
