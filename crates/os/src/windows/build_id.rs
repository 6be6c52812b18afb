//! Telling this build from every other, by the record that ties it to its debugging information.

use windows_sys::Win32::System::Diagnostics::Debug::{
    IMAGE_DEBUG_DIRECTORY, IMAGE_DEBUG_TYPE_CODEVIEW, IMAGE_DIRECTORY_ENTRY_DEBUG, IMAGE_NT_HEADERS64,
};
use windows_sys::Win32::System::SystemServices::IMAGE_DOS_HEADER;

unsafe extern "C" {
    /// The linker's name for the start of the program or library that has the engine in it.
    static __ImageBase: IMAGE_DOS_HEADER;
}

/// Bytes that differ for each build of the program or library that has the engine in it. `None` where the
/// linker left none.
pub fn build_id() -> Option<Vec<u8>> {
    // SAFETY: the image is mapped whole, and its headers give offsets within it.
    unsafe {
        let base = (&raw const __ImageBase).expose_provenance();
        let headers = &*((base + __ImageBase.e_lfanew as usize) as *const IMAGE_NT_HEADERS64);
        let directory = headers.OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_DEBUG as usize];
        let entries = std::slice::from_raw_parts(
            (base + directory.VirtualAddress as usize) as *const IMAGE_DEBUG_DIRECTORY,
            directory.Size as usize / size_of::<IMAGE_DEBUG_DIRECTORY>(),
        );
        let is_mapped_record = |entry: &&IMAGE_DEBUG_DIRECTORY| {
            entry.Type == IMAGE_DEBUG_TYPE_CODEVIEW && entry.AddressOfRawData != 0
        };
        let entry = entries.iter().find(is_mapped_record)?;
        let record = (base + entry.AddressOfRawData as usize) as *const u8;
        Some(std::slice::from_raw_parts(record, entry.SizeOfData as usize).to_vec())
    }
}
