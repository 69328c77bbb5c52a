//! New levels.

use serde_json::{Value, from_str};
use slidewise_search::Generator;
use slidewise_search::frontend::{hardest_record, level_record};
use wasm_bindgen::prelude::*;

use crate::error::Answer;
use crate::request::{ENGINE, Listener, one, watched};

type Ends = Option<(u32, u32)>;

/// `wish` is JSON: the count, the ends of the moves, pieces and walls, each or `null`, and `hardest`.
#[wasm_bindgen]
pub fn generate(kind: &str, seed: u64, wish: &str, options: &str, listener: &Listener) -> Answer {
    let settings = watched(options, listener)?;
    let (count, moves, pieces, walls, hardest): (Option<usize>, Ends, Ends, Ends, _) =
        from_str(wish)?;
    let mut generator = match settings.named_generator(kind) {
        Some(generator) => generator?,
        None => Generator::new(one(kind, &settings)?.0),
    };
    let range = |ends: Ends| ends.map(|(least, most)| least..=most);
    (generator.moves, generator.pieces, generator.walls) =
        (range(moves), range(pieces), range(walls));
    (generator.count, generator.seed, generator.hardest) = (count, seed, hardest);
    let made = ENGINE.generate(&generator, &settings.search_options())?;
    let record = match made.shortfall {
        _ if hardest => hardest_record(&made, &settings),
        Some(shortfall) => return Err(shortfall.into()),
        None => Value::from_iter(made.levels.iter().map(|level| level_record(level, &settings))),
    };
    Ok(record.to_string())
}
