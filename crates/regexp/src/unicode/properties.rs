//! The properties that `\p{…}` can name.

use crate::char_set::CharSet;

/// A property whose name is known to be valid. Finding one is cheap; listing its members is not.
#[derive(Clone, Copy)]
pub enum Property {
    Any,
    Ascii,
    Assigned,
    Listed(colobus_unicode::Property),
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
        let listed = |prefix: &str, name: &str| {
            colobus_unicode::Property::find(&format!("{prefix}{name}")).map(Property::Listed)
        };
        Some(match text.split_once('=') {
            Some(("General_Category" | "gc", value)) => listed("gc=", value)?,
            Some(("Script" | "sc", value)) => listed("sc=", value)?,
            Some(("Script_Extensions" | "scx", value)) => listed("scx=", value)?,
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
                _ => listed("gc=", text).or_else(|| listed("", text))?,
            },
        })
    }

    pub fn is_of_strings(self) -> bool {
        matches!(self, Property::Emoji(_))
    }

    /// The members that are one code point.
    pub fn chars(self) -> CharSet {
        let members = |set: colobus_unicode::Property| CharSet::new(set.ranges().collect::<Vec<_>>());
        let named = |name| colobus_unicode::Property::find(name).map(members).expect("the data has the set");
        match self {
            Property::Any => CharSet::all(),
            Property::Ascii => CharSet::new([(0, 0x7F)]),
            Property::Assigned => named("gc=Unassigned").complement(),
            Property::Listed(set) => members(set),
            Property::Emoji(None | Some(EmojiKind::Basic)) => named("Basic_Emoji"),
            Property::Emoji(Some(_)) => CharSet::default(),
        }
    }

    /// The members that are several code points.
    pub fn strings(self) -> Vec<&'static str> {
        let Property::Emoji(wanted) = self else { return Vec::new() };
        colobus_unicode::emoji_sequences()
            .filter(|text| sequence_kind(text).is_some_and(|kind| wanted.is_none_or(|wanted| wanted == kind)))
            .collect()
    }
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
