//! The properties that `\p{…}` can name.

use icu_properties::props::{BasicEmoji, GeneralCategory, GeneralCategoryGroup, Script};
use icu_properties::script::ScriptWithExtensions;
use icu_properties::{
    CodePointMapData, CodePointSetData, CodePointSetDataBorrowed, EmojiSetData, PropertyParser,
};

use crate::char_set::CharSet;

/// Every fully qualified emoji, one to a line.
const EMOJI: &str = include_str!(concat!(env!("OUT_DIR"), "/emoji.txt"));

/// A property whose name is known to be valid. Finding one is cheap; listing its members is not.
#[derive(Clone, Copy)]
pub enum Property {
    Any,
    Ascii,
    Assigned,
    Binary(CodePointSetDataBorrowed<'static>),
    Category(GeneralCategoryGroup),
    Script(Script),
    ScriptExtensions(Script),
    /// Emoji of one kind, or of every kind.
    Emoji(Option<EmojiKind>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EmojiKind {
    Basic,
    Keycap,
    Modifier,
    Flag,
    Tag,
    Joined,
}

impl Property {
    /// Looks up the text between the braces.
    pub fn find(text: &str) -> Option<Property> {
        let category =
            |name| PropertyParser::<GeneralCategoryGroup>::new().get_strict(name).map(Property::Category);
        Some(match text.split_once('=') {
            Some(("General_Category" | "gc", value)) => category(value)?,
            Some(("Script" | "sc", value)) => Property::Script(find_script(value)?),
            Some(("Script_Extensions" | "scx", value)) => Property::ScriptExtensions(find_script(value)?),
            Some(_) => return None,
            None => match text {
                "Any" => Property::Any,
                "ASCII" => Property::Ascii,
                "Assigned" => Property::Assigned,
                "RGI_Emoji" => Property::Emoji(None),
                "Basic_Emoji" => Property::Emoji(Some(EmojiKind::Basic)),
                "Emoji_Keycap_Sequence" => Property::Emoji(Some(EmojiKind::Keycap)),
                "RGI_Emoji_Modifier_Sequence" => Property::Emoji(Some(EmojiKind::Modifier)),
                "RGI_Emoji_Flag_Sequence" => Property::Emoji(Some(EmojiKind::Flag)),
                "RGI_Emoji_Tag_Sequence" => Property::Emoji(Some(EmojiKind::Tag)),
                "RGI_Emoji_ZWJ_Sequence" => Property::Emoji(Some(EmojiKind::Joined)),
                "space" => return Property::find("White_Space"),
                _ => category(text)
                    .or_else(|| CodePointSetData::new_for_ecma262(text.as_bytes()).map(Property::Binary))?,
            },
        })
    }

    pub fn is_of_strings(self) -> bool {
        matches!(self, Property::Emoji(_))
    }

    /// The members that are one code point.
    pub fn chars(self) -> CharSet {
        let categories = CodePointMapData::<GeneralCategory>::new();
        match self {
            Property::Any => CharSet::all(),
            Property::Ascii => CharSet::new([(0, 0x7F)]),
            Property::Assigned => Property::Category(GeneralCategoryGroup::Unassigned).chars().complement(),
            Property::Binary(set) => set.iter_ranges().collect(),
            Property::Category(group) => categories.iter_ranges_for_group(group).collect(),
            Property::Script(script) => {
                CodePointMapData::<Script>::new().iter_ranges_for_value(script).collect()
            }
            Property::ScriptExtensions(script) => {
                ScriptWithExtensions::new().get_script_extensions_ranges(script).collect()
            }
            Property::Emoji(None | Some(EmojiKind::Basic)) => {
                let basic = EmojiSetData::new::<BasicEmoji>().static_to_owned();
                basic.to_code_point_inversion_list_string_list().code_points().iter_ranges().collect()
            }
            Property::Emoji(Some(_)) => CharSet::default(),
        }
    }

    /// The members that are several code points.
    pub fn strings(self) -> Vec<&'static str> {
        let Property::Emoji(wanted) = self else { return Vec::new() };
        EMOJI
            .lines()
            .filter(|text| sequence_kind(text).is_some_and(|kind| wanted.is_none_or(|wanted| wanted == kind)))
            .collect()
    }
}

/// ICU also knows ISO 15924 codes that are no value of Unicode's Script property, and so have no characters.
fn find_script(name: &str) -> Option<Script> {
    let script = PropertyParser::<Script>::new().get_strict(name)?;
    CodePointMapData::<Script>::new().iter_ranges_for_value(script).next().map(|_| script)
}

/// Classifies a fully qualified emoji, unless it is a single code point.
fn sequence_kind(emoji: &str) -> Option<EmojiKind> {
    Some(match emoji.chars().skip(1).last()? {
        _ if emoji.contains('\u{200D}') => EmojiKind::Joined,
        '\u{20E3}' => EmojiKind::Keycap,
        '\u{1F3FB}'..='\u{1F3FF}' => EmojiKind::Modifier,
        '\u{1F1E6}'..='\u{1F1FF}' => EmojiKind::Flag,
        '\u{E007F}' => EmojiKind::Tag,
        _ => EmojiKind::Basic,
    })
}
