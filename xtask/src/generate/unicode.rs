//! The data of the `unicode` crate, from ICU4X and the `emojis` crate.

use std::fmt::Write;
use std::ops::RangeInclusive;

use anyhow::{Context, Result};
use emojis::{Emoji, UnicodeVersion};
use icu_casemap::CaseMapper;
use icu_properties::props::{BasicEmoji, GeneralCategory, GeneralCategoryGroup, Script};
use icu_properties::script::ScriptWithExtensions;
use icu_properties::{
    CodePointMapData, CodePointSetData, EmojiSetData, PropertyNamesLong, PropertyNamesShort, PropertyParser,
};
use indexmap::IndexSet;

/// That of the ICU4X data.
const VERSION: UnicodeVersion = UnicodeVersion::new(17, 0);

/// The names of each [binary property](https://tc39.es/ecma262/#table-binary-unicode-properties).
const BINARY: &str = "ASCII_Hex_Digit AHex, Alphabetic Alpha, Bidi_Control Bidi_C, Bidi_Mirrored Bidi_M, \
    Case_Ignorable CI, Cased, Changes_When_Casefolded CWCF, Changes_When_Casemapped CWCM, \
    Changes_When_Lowercased CWL, Changes_When_NFKC_Casefolded CWKCF, Changes_When_Titlecased CWT, \
    Changes_When_Uppercased CWU, Dash, Default_Ignorable_Code_Point DI, Deprecated Dep, Diacritic Dia, Emoji, \
    Emoji_Component EComp, Emoji_Modifier EMod, Emoji_Modifier_Base EBase, Emoji_Presentation EPres, \
    Extended_Pictographic ExtPict, Extender Ext, Grapheme_Base Gr_Base, Grapheme_Extend Gr_Ext, Hex_Digit Hex, \
    IDS_Binary_Operator IDSB, IDS_Trinary_Operator IDST, ID_Continue IDC, ID_Start IDS, Ideographic Ideo, \
    Join_Control Join_C, Logical_Order_Exception LOE, Lowercase Lower, Math, Noncharacter_Code_Point NChar, \
    Pattern_Syntax Pat_Syn, Pattern_White_Space Pat_WS, Quotation_Mark QMark, Radical, Regional_Indicator RI, \
    Sentence_Terminal STerm, Soft_Dotted SD, Terminal_Punctuation Term, Unified_Ideograph UIdeo, Uppercase Upper, \
    Variation_Selector VS, White_Space WSpace space, XID_Continue XIDC, XID_Start XIDS";

const CATEGORIES: &str = "C Other, Cc Control cntrl, Cf Format, Cn Unassigned, Co Private_Use, Cs Surrogate, \
    L Letter, LC Cased_Letter, Ll Lowercase_Letter, Lm Modifier_Letter, Lo Other_Letter, Lt Titlecase_Letter, \
    Lu Uppercase_Letter, M Mark Combining_Mark, Mc Spacing_Mark, Me Enclosing_Mark, Mn Nonspacing_Mark, N Number, \
    Nd Decimal_Number digit, Nl Letter_Number, No Other_Number, P Punctuation punct, Pc Connector_Punctuation, \
    Pd Dash_Punctuation, Pe Close_Punctuation, Pf Final_Punctuation, Pi Initial_Punctuation, Po Other_Punctuation, \
    Ps Open_Punctuation, S Symbol, Sc Currency_Symbol, Sk Modifier_Symbol, Sm Math_Symbol, So Other_Symbol, \
    Z Separator, Zl Line_Separator, Zp Paragraph_Separator, Zs Space_Separator";

/// Each file's path and contents.
pub fn files() -> Result<[(&'static str, String); 3]> {
    Ok([
        ("crates/unicode/data/properties.txt", properties()?),
        ("crates/unicode/data/foldings.txt", foldings()?),
        ("crates/unicode/data/emoji.txt", emoji_sequences()),
    ])
}

fn line(prefix: &str, names: &str, ranges: impl Iterator<Item = RangeInclusive<u32>>) -> String {
    let names: Vec<_> = names.split(' ').map(|name| format!("{prefix}{name}")).collect();
    let ranges = ranges.map(|range| match range.into_inner() {
        (first, last) if first == last => format!(" {first:X}"),
        (first, last) => format!(" {first:X}-{last:X}"),
    });
    format!("{}:{}\n", names.join(" "), ranges.collect::<String>())
}

fn first_of(names: &str) -> &str {
    names.split_once(' ').map_or(names, |(first, _)| first)
}

fn properties() -> Result<String> {
    let mut text = String::new();
    for names in BINARY.split(", ") {
        let set = CodePointSetData::new_for_ecma262(first_of(names).as_bytes()).context(names)?;
        text += &line("", names, set.iter_ranges());
    }
    let basic = EmojiSetData::new::<BasicEmoji>().static_to_owned();
    text += &line(
        "",
        "Basic_Emoji",
        basic.to_code_point_inversion_list_string_list().code_points().iter_ranges(),
    );
    for names in CATEGORIES.split(", ") {
        let group =
            PropertyParser::<GeneralCategoryGroup>::new().get_strict(first_of(names)).context(names)?;
        text += &line("gc=", names, CodePointMapData::<GeneralCategory>::new().iter_ranges_for_group(group));
    }
    let scripts = CodePointMapData::<Script>::new();
    for script in scripts.iter_ranges().map(|range| range.value).collect::<IndexSet<_>>() {
        let long = PropertyNamesLong::<Script>::new().get(script).context("a script has no name")?;
        let short = PropertyNamesShort::<Script>::new().get(script).context(long)?;
        let names = match short {
            "Copt" => format!("{long} {short} Qaac"),
            "Zinh" => format!("{long} {short} Qaai"),
            _ => format!("{long} {short}"),
        };
        text += &line("sc=", &names, scripts.iter_ranges_for_value(script));
        text += &line("scx=", &names, ScriptWithExtensions::new().get_script_extensions_ranges(script));
    }
    Ok(text)
}

fn foldings() -> Result<String> {
    let mut text = String::new();
    for letter in char::MIN..=char::MAX {
        let folded = CaseMapper::new().simple_fold(letter);
        if folded != letter {
            writeln!(text, "{:X} {:X}", u32::from(letter), u32::from(folded))?;
        }
    }
    Ok(text)
}

fn emoji_sequences() -> String {
    let all =
        emojis::iter().flat_map(|emoji| emoji.skin_tones().map_or_else(|| vec![emoji], Iterator::collect));
    let known = all.filter(|emoji| emoji.unicode_version() <= VERSION).map(Emoji::as_str);
    known.filter(|text| text.chars().count() > 1).flat_map(|text| [text, "\n"]).collect()
}
