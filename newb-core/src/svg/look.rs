//! A cell's style as colours and SVG attributes that can be read on our ground.

use crate::terminal::{Color, Style};

pub const GROUND: &str = "#14171f";
pub const INK: &str = "#dde1e8";
/// The first sixteen colours. xterm's own blue cannot be read on our ground.
const BASIC: [&str; 16] = [
    "#2a2f3a", "#f0626b", "#5fcf80", "#e6c15a", "#5b9cf5", "#c98af0", "#4fc8d6", "#c9ced8", "#7b8394", "#ff8b92",
    "#8ae6a4", "#f5d987", "#8cbcff", "#dfb0fa", "#85e2ec", "#ffffff",
];
/// Red to cyan as a background, which both light and black text must stand out from, and as text on white.
const DEEP: [&str; 6] = ["#c9343e", "#1f8a45", "#a0740e", "#2f62d0", "#9a4cc9", "#17879a"];

pub struct Look {
    /// The colour behind the text, unless it is the ground.
    pub background: Option<String>,
    /// Those of a `<text>`, each after a space.
    pub attributes: String,
    /// Whether a space shows.
    pub has_line: bool,
}

impl Look {
    pub fn of(style: Style) -> Self {
        let Style { bold, dim, italic, underline, inverse, strikethrough, foreground, background, .. } = style;
        let ((front, ink), (back, ground)) = match ((foreground, INK), (background, GROUND)) {
            (front, back) if inverse => (back, front),
            colors => colors,
        };
        let background = Some(fill(back, ground, true)).filter(|color| color != GROUND);
        let ink = match front {
            Color::Indexed(0) if background.is_some() && back != front => "#000000".to_owned(),
            _ => fill(front, ink, matches!(back, Color::Indexed(7 | 15)) || inverse && back == Color::Default),
        };
        let attributes = [
            (ink != INK, &*format!(r#" fill="{ink}""#)),
            (bold, r#" font-weight="bold""#),
            (dim, r#" opacity=".6""#),
            (italic, r#" font-style="italic""#),
            (underline && !strikethrough, r#" text-decoration="underline""#),
            (strikethrough && !underline, r#" text-decoration="line-through""#),
            (strikethrough && underline, r#" text-decoration="underline line-through""#),
        ];
        let attributes = attributes.into_iter().filter_map(|(is_set, attribute)| is_set.then_some(attribute)).collect();
        Self { background, attributes, has_line: underline || strikethrough }
    }
}

fn fill(color: Color, default: &str, is_deep: bool) -> String {
    match (color, color.rgb()) {
        (Color::Indexed(index @ 1..7), _) if is_deep => DEEP[usize::from(index) - 1].to_owned(),
        (Color::Indexed(index @ 0..16), _) => BASIC[usize::from(index)].to_owned(),
        (_, Some([r, g, b])) => format!("#{r:02x}{g:02x}{b:02x}"),
        (_, None) => default.to_owned(),
    }
}
