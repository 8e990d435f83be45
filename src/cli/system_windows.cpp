#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdlib>

#include "cli/output_file.h"
#include "cli/paths.h"
#include "cli/system.h"

namespace sheen::cli {
namespace {

std::wstring widen(std::string_view text) {
    const auto size = static_cast<int>(text.size());
    std::wstring wide(text.size(), L'\0');
    wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
    return wide;
}

std::string narrow(std::wstring_view wide) {
    constexpr int most_bytes_per_unit = 3;
    const auto size = static_cast<int>(wide.size());
    std::string text(most_bytes_per_unit * wide.size(), '\0');
    text.resize(
        WideCharToMultiByte(CP_UTF8, 0, wide.data(), size, text.data(), most_bytes_per_unit * size, nullptr, nullptr));
    return text;
}

int last_error() {
    switch (GetLastError()) {
        case ERROR_FILE_NOT_FOUND:
        case ERROR_PATH_NOT_FOUND:
            return ENOENT;
        case ERROR_ACCESS_DENIED:
        case ERROR_SHARING_VIOLATION:
            return EACCES;
        case ERROR_DISK_FULL:
            return ENOSPC;
        default:
            return EIO;
    }
}

int write_with(const std::wstring& path, int flags, std::string_view bytes) {
    const int descriptor = _wopen(path.c_str(), _O_WRONLY | _O_BINARY | flags, _S_IREAD | _S_IWRITE);
    if (descriptor < 0) {
        return errno;
    }
    const int error = write_all(descriptor, bytes);
    return _close(descriptor) != 0 && error == 0 ? errno : error;
}

}  // namespace

FileStatus examine(const std::string& path) {
    const HANDLE file = CreateFileW(widen(path).c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                    nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (file == INVALID_HANDLE_VALUE) {
        return {};
    }
    FileStatus status = {FileKind::Other};
    BY_HANDLE_FILE_INFORMATION facts;
    if (GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &facts) != 0) {
        status.kind = (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileKind::Folder : FileKind::Regular;
        status.identity = {facts.dwVolumeSerialNumber, (uint64_t{facts.nFileIndexHigh} << 32U) | facts.nFileIndexLow};
    }
    CloseHandle(file);
    return status;
}

int list_folder(const std::string& path, std::vector<FolderEntry>& entries) {
    WIN32_FIND_DATAW entry;
    const HANDLE search = FindFirstFileW(widen(join_paths(path, "*")).c_str(), &entry);
    if (search == INVALID_HANDLE_VALUE) {
        return last_error();
    }
    do {
        const std::string name = narrow(entry.cFileName);
        const DWORD kind = entry.dwFileAttributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT);
        if (name != "." && name != "..") {
            entries.push_back({name, kind == FILE_ATTRIBUTE_DIRECTORY});
        }
    } while (FindNextFileW(search, &entry) != 0);
    FindClose(search);
    return 0;
}

int open_for_reading(const std::string& path) {
    return _wopen(widen(path).c_str(), _O_RDONLY | _O_BINARY);
}

int write_file(const std::string& path, std::string_view bytes) {
    static std::atomic<unsigned> attempts = 0;
    if (examine(path).kind == FileKind::Other) {
        return write_with(widen(path), 0, bytes);
    }
    std::wstring temporary;
    int error = EEXIST;
    while (error == EEXIST) {
        temporary = widen(concat(
            {folder_of(path), ".sheen-", std::to_string(GetCurrentProcessId()), "-", std::to_string(attempts++)}));
        error = write_with(temporary, _O_CREAT | _O_EXCL, bytes);
    }
    if (error == 0 && MoveFileExW(temporary.c_str(), widen(path).c_str(), MOVEFILE_REPLACE_EXISTING) == 0) {
        error = last_error();
    }
    if (error != 0) {
        DeleteFileW(temporary.c_str());
    }
    return error;
}

int make_folder(const std::string& path) {
    return CreateDirectoryW(widen(path).c_str(), nullptr) != 0 || examine(path).kind == FileKind::Folder ? 0
                                                                                                         : last_error();
}

void prepare_memory(void* /*start*/, size_t /*size*/) {}

MappedFile::MappedFile(const std::string& /*path*/) {}

MappedFile::~MappedFile() = default;

std::string working_folder() {
    std::wstring path(GetCurrentDirectoryW(0, nullptr), L'\0');
    path.resize(GetCurrentDirectoryW(static_cast<DWORD>(path.size()), path.data()));
    return with_forward_slashes(narrow(path));
}

bool is_capable_terminal(int descriptor) {
    const auto handle = reinterpret_cast<HANDLE>(_get_osfhandle(descriptor));
    DWORD mode = 0;
    return GetConsoleMode(handle, &mode) != 0 && SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

std::vector<std::string> start_process(int /*count*/, char** /*words*/) {
    _setmode(0, _O_BINARY);
    _setmode(1, _O_BINARY);
    SetConsoleOutputCP(CP_UTF8);
    int count = 0;
    wchar_t** words = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> arguments;
    for (int index = 0; index < count; ++index) {
        arguments.push_back(narrow(words[index]));
    }
    LocalFree(words);
    return arguments;
}

// Windows has no way to hold them back. An output is still never cut short, but a temporary file may stay.
DeferredSignals::DeferredSignals() = default;
DeferredSignals::~DeferredSignals() = default;

bool DeferredSignals::is_any_waiting() {
    return false;
}

}  // namespace sheen::cli

#endif
