//! What the command and the packages for other languages share: settings, records and formatting.
//!
//! It changes freely, but for the items that the crate's root exports.

pub(crate) mod inputs;
pub(crate) mod record;
pub(crate) mod settings;

pub use record::corner::{Claim, CornerClaims};
pub use record::explore::ExploreRecord;
pub use record::extended::{count_record, list_records, run_record, scramble_record};
pub use record::grade::{GRADE_COLUMNS, grade_record};
pub use record::hint::HintRecord;
pub use record::levels::{hardest_record, level_record};
pub use record::shorten::ShortenRecord;
pub use record::verify::{VerifyError, VerifyRecord};
pub use settings::{SettingError, SettingGroup, SettingValue};
#[cfg(feature = "files")]
pub use slidewise_algorithms::{platform::files::OutputFile, storage::tables::disk::TableFile};

pub use crate::compare::report::plot::COLOURS;
pub use crate::compare::runner::RunProgress;
pub use crate::compare::strategy::StrategyError;
pub use crate::custom::cells::{cell_labels, cell_numbers};
pub use crate::engine::resources::position_bytes;
pub use crate::fast::splice::{append, no_moves, slice};
pub use crate::format::numbers::{bytes, counted, duration, grouped, rounded};
pub use crate::format::parse::{ValueError, parse_bytes, parse_count, parse_duration};
pub use crate::format::table::{Align, Table, cell_text, csv_row, puzzle_cell};
pub use crate::format::text::printable;
pub use crate::puzzles::tiles::partition::PartitionError;
pub use crate::solutions::count::Count;
pub use crate::solve::{solvable::known_solvability, status::Status};
pub use crate::trace::tree::SearchTree;
