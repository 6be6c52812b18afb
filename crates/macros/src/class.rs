//! `#[class]`.

use heck::ToLowerCamelCase;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{ImplItem, ImplItemFn, ItemImpl, Type, Visibility};

use crate::options::{Options, take_name};
use crate::signature::{Exposed, doc_of};

const MARKS: [&str; 4] = ["constructor", "getter", "setter", "skip"];

pub fn expand(options: Options, mut block: ItemImpl) -> syn::Result<TokenStream> {
    let name = match &*block.self_ty {
        Type::Path(path) if block.generics.params.is_empty() && block.trait_.is_none() => {
            options.name.or_else(|| path.path.segments.last().map(|segment| segment.ident.to_string()))
        }
        other => {
            return Err(syn::Error::new_spanned(
                other,
                "a class is a plain `impl` of a type that is not generic",
            ));
        }
    };
    let methods = block.items.iter_mut().filter_map(|item| match item {
        ImplItem::Fn(method) => member(method).transpose(),
        _ => None,
    });
    let members = methods.collect::<syn::Result<Vec<_>>>()?;
    let ty = &block.self_ty;
    let doc = doc_of(&block.attrs);
    let extension = options.base.as_ref().map(|(_, base)| quote!(members.extend::<#base>()?;));
    let views = options.base.map(|(field, base)| {
        quote! {
            fn view_bases(state: &::colobus::__private::View<Self>, bases: &mut ::colobus::__private::Bases) {
                bases.add::<Self, #base>(state, |heir| &heir.#field, |heir| &mut heir.#field);
            }
        }
    });
    Ok(quote! {
        #block

        impl ::colobus::Class for #ty {
            const NAME: &'static str = #name;
            const DOC: &'static str = #doc;

            // A clash of borrows across an `await` is thrown as an error.
            #[allow(clippy::await_holding_refcell_ref)]
            fn describe(members: &mut ::colobus::__private::Members) -> ::colobus::Result<()> {
                #extension
                #(#members?;)*
                Ok(())
            }

            #views

            fn send_proof() -> ::core::option::Option<::colobus::__private::SendProof<Self>> {
                use ::colobus::__private::{IfNotSend as _, IfSend as _};
                (&&::core::marker::PhantomData::<Self>).send_proof()
            }
        }

        impl ::colobus::IntoJs for #ty {
            fn into_js(self, realm: &::colobus::Realm) -> ::colobus::Result<::colobus::Value> {
                ::colobus::IntoJs::into_js(::colobus::Instance::new(realm, self)?, realm)
            }

            fn declared_type() -> ::std::string::String {
                #name.into()
            }
        }
    })
}

/// The statement that adds a method to the class, if scripts are to see it. Removes the method's marks.
fn member(method: &mut ImplItemFn) -> syn::Result<Option<TokenStream>> {
    let mark_of = |attribute: &syn::Attribute| MARKS.into_iter().find(|mark| attribute.path().is_ident(mark));
    let mark = method.attrs.iter().find_map(mark_of);
    method.attrs.retain(|attribute| mark_of(attribute).is_none());
    let given_name = take_name(&mut method.attrs)?;
    let is_marked = mark.is_some() || given_name.is_some();
    if mark == Some("skip") || !is_marked && matches!(method.vis, Visibility::Inherited) {
        return Ok(None);
    }
    let mut exposed = Exposed::new(&method.attrs, &method.sig)?;
    let name = &method.sig.ident;
    let complaint = match (mark, exposed.has_receiver, method.sig.inputs.len()) {
        (Some("constructor"), true, _) => "a constructor has no `self`",
        (Some("constructor"), ..) if method.sig.asyncness.is_some() => "a constructor cannot be async",
        (Some("constructor"), ..) if given_name.is_some() => "a constructor has the name of its class",
        (Some("getter" | "setter"), false, _) => "a getter or a setter takes `self`",
        (Some("setter"), _, 1) => "a setter takes a value",
        _ => "",
    };
    if !complaint.is_empty() {
        return Err(syn::Error::new_spanned(&method.sig, complaint));
    } else if let Some(given_name) = given_name {
        exposed.name = given_name;
    } else if mark == Some("setter") {
        exposed.name = name.to_string().trim_start_matches("set_").to_lower_camel_case();
    }
    let path = quote!(Self::#name);
    let closure = if mark == Some("constructor") { exposed.constructor(path) } else { exposed.closure(path) };
    let adder = format_ident!("{}", mark.unwrap_or(if exposed.has_receiver { "method" } else { "function" }));
    let description = exposed.description();
    Ok(Some(quote!(members.#adder(#description, #closure))))
}
