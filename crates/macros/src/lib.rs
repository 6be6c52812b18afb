//! The attributes that `colobus` re-exports and documents.

mod class;
mod options;
mod signature;

use proc_macro::TokenStream;
use quote::quote;
use syn::{ItemFn, ItemImpl, parse_macro_input};

use options::Options;
use signature::Exposed;

#[proc_macro_attribute]
pub fn class(arguments: TokenStream, item: TokenStream) -> TokenStream {
    let mut options = Options::default();
    let parser = syn::meta::parser(|option| options.read_for_class(option));
    parse_macro_input!(arguments with parser);
    class::expand(options, parse_macro_input!(item as ItemImpl))
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}

#[proc_macro_attribute]
pub fn function(arguments: TokenStream, item: TokenStream) -> TokenStream {
    let mut options = Options::default();
    let parser = syn::meta::parser(|option| options.read_for_function(option));
    parse_macro_input!(arguments with parser);
    let function = parse_macro_input!(item as ItemFn);
    let visibility = &function.vis;
    let name = &function.sig.ident;
    let export = Exposed::new(&function.attrs, &function.sig).map(|mut exposed| {
        exposed.name = options.name.unwrap_or(exposed.name);
        let description = exposed.description();
        let closure = exposed.closure(quote!(#name));
        // Types have their own namespace, so this one can stand for the function in `expose::<name>()`.
        quote! {
            #[doc(hidden)]
            #[allow(non_camel_case_types)]
            #visibility enum #name {}

            impl ::colobus::Export for #name {
                fn export(realm: &::colobus::Realm) -> ::colobus::Result<()> {
                    ::colobus::__private::export_function(realm, #description, #closure)
                }
            }
        }
    });
    let export = export.unwrap_or_else(syn::Error::into_compile_error);
    quote!(#function #export).into()
}
