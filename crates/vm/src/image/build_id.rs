//! Telling this build from every other.

/// The notes, among them the linker's hash, of the program or library that has the engine in it. `None`
/// where there is no such hash.
#[cfg(target_os = "linux")]
pub fn build_id() -> Option<Vec<u8>> {
    /// The kind and the owner of the note.
    const BUILD_ID: [[u8; 4]; 2] = [3u32.to_ne_bytes(), *b"GNU\0"];

    unsafe extern "C" fn visit(
        info: *mut libc::dl_phdr_info,
        _: usize,
        notes: *mut libc::c_void,
    ) -> libc::c_int {
        // SAFETY: the loader describes segments that are mapped, and passes on the vector that it was given.
        unsafe {
            let headers = std::slice::from_raw_parts((*info).dlpi_phdr, (*info).dlpi_phnum.into());
            let segments = |kind| {
                let of_kind = headers.iter().filter(move |header| header.p_type == kind);
                of_kind.map(|header| {
                    ((*info).dlpi_addr.wrapping_add(header.p_vaddr) as usize, header.p_memsz as usize)
                })
            };
            let origin = std::ptr::from_ref(&super::ORIGIN).addr();
            let is_ours = segments(libc::PT_LOAD).any(|(start, len)| (start..start + len).contains(&origin));
            for (start, len) in segments(libc::PT_NOTE).filter(|_| is_ours) {
                (*notes.cast::<Vec<u8>>()).extend(std::slice::from_raw_parts(start as *const u8, len));
            }
            is_ours.into()
        }
    }

    let mut notes = Vec::<u8>::new();
    // SAFETY: `visit` takes a vector of bytes.
    unsafe { libc::dl_iterate_phdr(Some(visit), std::ptr::from_mut(&mut notes).cast()) };
    notes.windows(8).any(|window| window == BUILD_ID.as_flattened()).then_some(notes)
}

#[cfg(not(target_os = "linux"))]
pub fn build_id() -> Option<Vec<u8>> {
    None
}
