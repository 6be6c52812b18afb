//! Wrapping a Rust function in a closure whose parameters scripts can fill.

use heck::ToLowerCamelCase;
use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::ext::IdentExt;
use syn::{Attribute, Expr, ExprLit, FnArg, Lit, Pat, ReturnType, Signature, Type};

pub struct Exposed {
    /// In camel case.
    pub name: String,
    doc: String,
    names: Vec<String>,
    /// The closure's parameters, and the expressions that make the function's arguments of them.
    parameters: Vec<TokenStream>,
    arguments: Vec<TokenStream>,
    /// It takes `self`, or `this: &Instance<Self>`.
    pub has_receiver: bool,
    /// The type that it returns, if that has `Serde` in it.
    serde_result: Option<TokenStream>,
    is_async: bool,
    returns_reference: bool,
}

pub fn doc_of(attributes: &[Attribute]) -> String {
    let line = |attribute: &Attribute| match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) if attribute.path().is_ident("doc") => {
            Some(text.value())
        }
        _ => None,
    };
    let lines: Vec<_> = attributes.iter().filter_map(line).collect();
    lines.iter().map(|line| line.strip_prefix(' ').unwrap_or(line)).collect::<Vec<_>>().join("\n")
}

/// Gives none for a type that cannot be written in an expression.
fn serde_result(output: &ReturnType) -> Option<TokenStream> {
    fn has(tokens: TokenStream, word: &str) -> bool {
        tokens.into_iter().any(|token| match token {
            TokenTree::Group(group) => has(group.stream(), word),
            other => other.to_string() == word,
        })
    }
    let ReturnType::Type(_, ty) = output else { return None };
    let mentions = |word| has(ty.to_token_stream(), word);
    (mentions("Serde") && !["impl", "&", "'"].into_iter().any(mentions)).then(|| ty.to_token_stream())
}

fn is_instance(ty: &Type) -> bool {
    let Type::Path(path) = ty else { return false };
    path.path.segments.last().is_some_and(|last| last.ident == "Instance" && !last.arguments.is_none())
}

impl Exposed {
    pub fn new(attributes: &[Attribute], signature: &Signature) -> syn::Result<Exposed> {
        if let Some(generic) = signature.generics.type_params().next() {
            return Err(syn::Error::new_spanned(generic, "a function that scripts call cannot be generic"));
        }
        let mut exposed = Exposed {
            name: signature.ident.unraw().to_string().to_lower_camel_case(),
            doc: doc_of(attributes),
            names: Vec::new(),
            parameters: Vec::new(),
            arguments: Vec::new(),
            has_receiver: signature.receiver().is_some(),
            serde_result: serde_result(&signature.output),
            is_async: signature.asyncness.is_some(),
            returns_reference: matches!(&signature.output, ReturnType::Type(_, ty) if matches!(**ty, Type::Reference(_))),
        };
        for input in &signature.inputs {
            exposed.add(input)?;
        }
        Ok(exposed)
    }

    fn add(&mut self, input: &FnArg) -> syn::Result<()> {
        let local = format_ident!("argument{}", self.parameters.len());
        let borrow = |is_mutable, instance| match is_mutable {
            true => quote!(&mut *#instance.borrow_mut()?),
            false => quote!(&*#instance.borrow()?),
        };
        let (name, ty, argument) = match input {
            FnArg::Receiver(receiver) => {
                let syn::ReceiverKind::Reference(_, _, mutability) = &receiver.kind else {
                    return Err(syn::Error::new_spanned(
                        receiver,
                        "a method that scripts call takes `&self` or `&mut self`",
                    ));
                };
                (
                    "this".into(),
                    quote!(::colobus::This<::colobus::Instance<Self>>),
                    borrow(mutability.is_some(), quote!(#local.0)),
                )
            }
            FnArg::Typed(typed) => {
                let name = match &*typed.pat {
                    Pat::Ident(pattern) => pattern.ident.unraw().to_string().to_lower_camel_case(),
                    _ => local.to_string(),
                };
                let (ty, argument) = match &*typed.ty {
                    Type::Reference(reference) => match &*reference.elem {
                        Type::Path(path) if path.path.is_ident("str") => {
                            (quote!(::std::string::String), quote!(&#local))
                        }
                        Type::Slice(syn::TypeSlice { elem, .. }) => {
                            (quote!(::std::vec::Vec<#elem>), quote!(&#local))
                        }
                        instance if is_instance(instance) && name == "this" && self.names.is_empty() => {
                            self.has_receiver = true;
                            (quote!(::colobus::This<#instance>), quote!(&#local.0))
                        }
                        instance if is_instance(instance) => (quote!(#instance), quote!(&#local)),
                        class => (
                            quote!(::colobus::Instance<#class>),
                            borrow(reference.mutability.is_some(), quote!(#local)),
                        ),
                    },
                    owned => (quote!(#owned), quote!(#local)),
                };
                (name, ty, argument)
            }
        };
        self.names.push(name);
        self.parameters.push(quote!(#local: #ty));
        self.arguments.push(argument);
        Ok(())
    }

    pub fn description(&self) -> TokenStream {
        let Exposed { name, doc, names, .. } = self;
        let result = match &self.serde_result {
            Some(ty) => {
                let ty = if self.is_async { quote!(::colobus::Promise<#ty>) } else { ty.clone() };
                quote!({
                    use ::colobus::__private::{IfNotTraced as _, IfTraced as _};
                    (&&::core::marker::PhantomData::<#ty>).traced()
                })
            }
            None => quote!(::core::option::Option::None),
        };
        quote!(::colobus::__private::Description {
            name: #name,
            doc: #doc,
            parameters: &[#(#names),*],
            result: || #result,
        })
    }

    /// A closure that calls the function at `path`.
    pub fn closure(&self, path: TokenStream) -> TokenStream {
        let Exposed { parameters, arguments, .. } = self;
        let awaited = self.is_async.then(|| quote!(.await));
        let owned = self.returns_reference.then(|| quote!(.to_owned()));
        let call = quote!(#path(#(#arguments),*) #awaited #owned);
        // Only borrowing an instance can fail, and a plain function of numbers must stay one.
        let can_fail = arguments.iter().any(|argument| argument.to_string().ends_with('?'));
        let body =
            if can_fail { quote!(let result = #call; ::colobus::Result::<_>::Ok(result)) } else { call };
        let asynchronously = self.is_async.then(|| quote!(async move));
        quote!(::colobus::Sendable(|#(#parameters),*| #asynchronously { #body }))
    }

    /// A closure that gives the result of the function at `path` to the object under construction.
    pub fn constructor(&self, path: TokenStream) -> TokenStream {
        let Exposed { parameters, arguments, .. } = self;
        quote!(::colobus::Sendable(|#(#parameters,)* this: ::colobus::This<::colobus::Object>| {
            let made = #path(#(#arguments),*);
            ::colobus::__private::Constructed::<Self>::initialize(made, this.0)
        }))
    }
}
