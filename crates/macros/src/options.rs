//! What the attributes take in parentheses, and the names that members can be given.

use syn::meta::ParseNestedMeta;
use syn::{Attribute, Expr, ExprLit, Lit, LitStr, Member, Token, Type};

const SYMBOLS: [&str; 15] = [
    "asyncDispose",
    "asyncIterator",
    "dispose",
    "hasInstance",
    "isConcatSpreadable",
    "iterator",
    "match",
    "matchAll",
    "replace",
    "search",
    "species",
    "split",
    "toPrimitive",
    "toStringTag",
    "unscopables",
];

#[derive(Default)]
pub struct Options {
    pub name: Option<String>,
    /// The field that holds the base class, and its type.
    pub base: Option<(Member, Type)>,
}

impl Options {
    pub fn read_for_function(&mut self, option: ParseNestedMeta<'_>) -> syn::Result<()> {
        if !option.path.is_ident("name") {
            return Err(option.error("expected `name = \"…\"`, or for a class `extends(field: Type)`"));
        }
        let literal: LitStr = option.value()?.parse()?;
        let name = literal.value();
        let is_word = name.chars().all(|letter| letter.is_alphanumeric() || "_$".contains(letter));
        if !is_word || !name.starts_with(|first: char| !first.is_numeric()) {
            return Err(syn::Error::new_spanned(literal, "the name of a global is an identifier"));
        }
        self.name = Some(name);
        Ok(())
    }

    pub fn read_for_class(&mut self, option: ParseNestedMeta<'_>) -> syn::Result<()> {
        if !option.path.is_ident("extends") {
            return self.read_for_function(option);
        } else if self.base.is_some() {
            return Err(option.error("a class extends only one other"));
        }
        let inside;
        syn::parenthesized!(inside in option.input);
        let field = inside.parse()?;
        inside.parse::<Token![:]>()?;
        self.base = Some((field, inside.parse()?));
        Ok(())
    }
}

/// Removes a member's `#[name = "…"]` or `#[symbol = "…"]`, and gives what JavaScript calls such a function.
pub fn take_name(attributes: &mut Vec<Attribute>) -> syn::Result<Option<String>> {
    let mut names =
        attributes.extract_if(.., |it| it.path().is_ident("name") || it.path().is_ident("symbol"));
    let Some(attribute) = names.next() else { return Ok(None) };
    if let Some(second) = names.next() {
        return Err(syn::Error::new_spanned(second, "a member has only one name"));
    }
    let Expr::Lit(ExprLit { lit: Lit::Str(literal), .. }) = &attribute.meta.require_name_value()?.value
    else {
        return Err(syn::Error::new_spanned(attribute, "expected a string"));
    };
    let name = literal.value();
    if attribute.path().is_ident("name") {
        Ok(Some(name))
    } else if SYMBOLS.contains(&&*name) {
        Ok(Some(format!("[Symbol.{name}]")))
    } else {
        Err(syn::Error::new_spanned(literal, format!("expected one of {}", SYMBOLS.join(", "))))
    }
}
