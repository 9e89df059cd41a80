#pragma once

#include "fix/session.hpp"

// A field of a prefab belongs to every screen that shows it, so each of those has a say in its edit.
namespace gesso::fix {

/// What one screen makes of one of its objects.
struct Vote {
    unity::Value site;                  ///< The field that the edit is about. If it is missing, there is no vote.
    std::vector<unity::Splice> splices; ///< None is a veto.
    std::string message;
    std::string check; ///< Empty if this screen gives no reason for doubt.

    static Vote against(const unity::Value& site) { return {site}; }
};

/// A field, and each object that takes its value from there.
struct Site {
    struct Use {
        uint32_t entry;
        uint32_t object;
    };

    Edit edit;
    std::vector<Use> uses;
};

using Voter = std::function<Vote(const Subject& subject, uint32_t object)>;

/// The sites in files that may be edited against which no screen votes, by file and place.
std::vector<Site> hold_ballot(const Session& session, const Voter& voter);
std::vector<Edit> edits_of(std::vector<Site> sites);

/// Whether all the values are written in the file that holds the first.
bool lie_together(std::initializer_list<unity::Value> values);

/// Whether a layout may come to read the size of the object's sprite.
bool sprite_size_matters(const Subject& subject, uint32_t object);

/// Whether the object is shown in some view, and `holds` is true of all in which it is.
bool always(const Subject& subject, uint32_t object, const std::function<bool(const View&)>& holds);

} // namespace gesso::fix
