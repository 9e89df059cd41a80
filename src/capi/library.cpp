#include "gesso/gesso.h"

uint32_t gesso_abi() {
    return GESSO_ABI;
}

const char* gesso_version() {
    return GESSO_VERSION;
}

const char* gesso_result_text(gesso_result result) {
    switch (result) {
    case GESSO_OK:
        return "No error.";
    case GESSO_ERROR_ARGUMENT:
        return "An argument is null or out of range, or a style did not start from gesso_default_style.";
    case GESSO_ERROR_VERSION:
        return "The library and gesso.h are of different versions.";
    case GESSO_ERROR_NODE:
        return "The node was removed, never existed, or is not the kind of view needed.";
    case GESSO_ERROR_HIERARCHY:
        return "The root cannot be removed, nor a node moved below itself.";
    case GESSO_ERROR_TRACKS:
        return "The track list is not valid; gesso_track_list_error says why.";
    case GESSO_ERROR_BUSY:
        return "A callback may not edit, solve or destroy its own context.";
    case GESSO_ERROR_NOT_UI:
        return "This context only lays out; make one that draws with gesso_create_ui.";
    case GESSO_ERROR_MEMORY:
        return "The allocator returned null.";
    default:
        return "Not a result of Gesso's.";
    }
}
