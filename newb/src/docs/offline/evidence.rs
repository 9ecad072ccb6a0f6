//! Where the docs have one topic of a question, in any of its spellings, and what each mention is worth.
//! A mention counts in its own piece and, less with distance, in the rest of its section; never in another.

use super::index::Index;
use super::piece::Role;
use super::query::{Kind, Topic};

/// Over this many terms, a mention fades to about a third.
const REACH: f32 = 150.0;

/// Each item of a list is about a thing of its own, so mentions fade faster there.
const ACROSS_AN_ITEM: f32 = 0.85;

/// Many words in code are only there to make the example run.
const IN_CODE: f32 = 0.8;

pub(super) struct Evidence {
    pub kind: Kind,
    /// What a passage that lacks the topic misses.
    pub stake: f32,
    /// Each mention's place in the index's row and its worth, in order.
    pub places: Vec<(usize, f32)>,
    /// By entry.
    pub in_piece: Vec<Mentions>,
    pub around: Vec<Mentions>,
    /// By part: the best worth in its heading, and in an outer heading or its page's path.
    pub in_heading: Vec<f32>,
    pub in_context: Vec<f32>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Mentions {
    /// Of their worths.
    pub best: f32,
    sum: f32,
    /// Of the surest spelling in the piece itself.
    pub sureness: f32,
}

impl Mentions {
    /// As in BM25: each further mention adds less, and so does one that more text dilutes.
    pub(super) fn strength(self, dilution: f32) -> f32 {
        if self.best > 0.0 { self.best * self.sum / (self.sum + self.best * dilution) } else { 0.0 }
    }

    fn with(self, other: Self, fade: f32) -> Self {
        Self { best: self.best.max(other.best * fade), sum: self.sum + other.sum * fade, ..self }
    }
}

/// How near the pieces are to each other.
pub(super) struct Layout {
    /// How much of a mention carries over between each piece and the one before.
    fades: Vec<f32>,
    lengths: Vec<Mentions>,
}

impl Layout {
    pub(super) fn new(index: &Index) -> Self {
        let fades = index.entries.windows(2).map(|pair| match pair {
            [a, b] if a.part == b.part => {
                let distance = (a.length + b.length) as f32 / 2.0;
                (-distance / REACH).exp() * if b.piece.role == Role::Item { ACROSS_AN_ITEM } else { 1.0 }
            }
            _ => 0.0,
        });
        let fades: Vec<f32> = [0.0].into_iter().chain(fades).collect();
        let lengths = index.entries.iter().map(|entry| Mentions { sum: entry.length as f32, ..Mentions::default() });
        Self { lengths: spread(&lengths.collect::<Vec<_>>(), &fades), fades }
    }

    /// How many terms are in and around a piece, faded as mentions are.
    pub(super) fn length_around(&self, entry: usize) -> f32 {
        self.lengths[entry].sum
    }
}

/// For each piece, the mentions in it and around it.
fn spread(own: &[Mentions], fades: &[f32]) -> Vec<Mentions> {
    let mut around = own.to_vec();
    (1..own.len()).for_each(|entry| around[entry] = own[entry].with(around[entry - 1], fades[entry]));
    let mut later = Mentions::default();
    for entry in (1..own.len()).rev() {
        later = Mentions::default().with(own[entry].with(later, 1.0), fades[entry]);
        around[entry - 1] = around[entry - 1].with(later, 1.0);
    }
    around
}

impl Evidence {
    pub(super) fn new(topic: &Topic, index: &Index, layout: &Layout) -> Self {
        let weight = match topic.kind {
            Kind::Subject => 0.1,
            Kind::Plain => 0.35,
            Kind::Everyday => 0.75,
            Kind::Telling | Kind::Name => 1.0,
        };
        let rarity =
            |places: &[usize]| index.rarity(places.chunk_by(|&a, &b| index.entry_at(a) == index.entry_at(b)).count());
        let own = rarity(&index.find(&topic.spellings[0].0));
        let (mut places, mut in_path) = (Vec::new(), vec![0.0_f32; index.pages.len()]);
        for (phrase, sureness) in &topic.spellings {
            let found = index.find(phrase);
            // A rare synonym of a common word is worth no more than the word, and a common one of a rare word less.
            let worth = sureness * weight * (0.6 * rarity(&found).min(own) + 0.4 * own);
            places.extend(found.into_iter().map(|place| (place, worth, *sureness)));
            if let [term] = phrase.as_slice() {
                index.paths.get(term).into_iter().flatten().for_each(|&page| in_path[page] = in_path[page].max(worth));
            }
        }
        places.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
        places.dedup_by_key(|(place, ..)| *place);

        let mut in_piece = vec![Mentions::default(); index.entries.len()];
        let mut in_heading = vec![0.0_f32; index.parts.len()];
        for &(place, worth, sureness) in &places {
            let (entry, known) = (&index.entries[index.entry_at(place)], &mut in_piece[index.entry_at(place)]);
            let worth = if entry.piece.role == Role::Code { worth * IN_CODE } else { worth };
            *known = Mentions { best: worth, sum: worth, sureness: sureness.max(known.sureness) }.with(*known, 1.0);
            if entry.piece.role == Role::Heading {
                in_heading[entry.part] = in_heading[entry.part].max(worth);
            }
        }
        let mut in_context: Vec<f32> = Vec::new();
        for part in &index.parts {
            in_context
                .push(part.parent.map_or(in_path[part.page], |parent| in_context[parent].max(in_heading[parent])));
        }
        // A telling word that is nowhere in the docs suggests that they do not say. Any other is only the asker's wording.
        let doubt = match topic.kind {
            _ if !places.is_empty() => 1.0,
            Kind::Name => 7.0,
            Kind::Telling => 2.5,
            _ => 0.3,
        };
        Self {
            kind: topic.kind,
            stake: weight * own * doubt,
            places: places.into_iter().map(|(place, worth, _)| (place, worth)).collect(),
            around: spread(&in_piece, &layout.fades),
            in_piece,
            in_heading,
            in_context,
        }
    }
}
