//! Telling this build from every other, by the hash that the linker put in it.

/// Something in the program or library that has the engine in it.
#[cfg(any(target_os = "linux", target_vendor = "apple"))]
static LANDMARK: u8 = 0;

/// Bytes that differ for each build of the program or library that has the engine in it. `None` where the
/// linker left none.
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
            let landmark = std::ptr::from_ref(&LANDMARK).addr();
            if !segments(libc::PT_LOAD).any(|(start, len)| (start..start + len).contains(&landmark)) {
                return 0;
            }
            for (start, len) in segments(libc::PT_NOTE) {
                (*notes.cast::<Vec<u8>>()).extend(std::slice::from_raw_parts(start as *const u8, len));
            }
            1
        }
    }

    let mut notes = Vec::<u8>::new();
    // SAFETY: `visit` takes a vector of bytes.
    unsafe { libc::dl_iterate_phdr(Some(visit), std::ptr::from_mut(&mut notes).cast()) };
    notes.windows(8).any(|window| window == BUILD_ID.as_flattened()).then_some(notes)
}

/// Bytes that differ for each build of the program or library that has the engine in it. `None` where the
/// linker left none.
#[cfg(target_vendor = "apple")]
pub fn build_id() -> Option<Vec<u8>> {
    /// A Mach-O image starts with eight 32-bit words, of which this one counts the load commands after them.
    const HEADER_WORDS: usize = 8;
    const COMMAND_COUNT: usize = 4;
    const LC_UUID: u32 = 0x1b;

    let mut info = std::mem::MaybeUninit::<libc::Dl_info>::uninit();
    // SAFETY: the loader gives the header of a mapped image, and each command starts with its kind and its size.
    unsafe {
        if libc::dladdr(std::ptr::from_ref(&LANDMARK).cast(), info.as_mut_ptr()) == 0 {
            return None;
        }
        let header = info.assume_init().dli_fbase.cast::<u32>();
        let mut command = header.add(HEADER_WORDS);
        for _ in 0..header.add(COMMAND_COUNT).read() {
            if command.read() == LC_UUID {
                return Some(command.add(2).cast::<[u8; 16]>().read().to_vec());
            }
            command = command.byte_add(command.add(1).read() as usize);
        }
    }
    None
}

/// This system has no known way to tell one build from another.
#[cfg(not(any(target_os = "linux", target_vendor = "apple")))]
pub fn build_id() -> Option<Vec<u8>> {
    None
}
