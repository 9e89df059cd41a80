#include "fix/ballot.hpp"

#include <map>

namespace gesso::fix {

std::vector<Site> hold_ballot(const Session& session, const Voter& voter) {
    const std::span<const Entry> entries = session.entries();
    std::vector<std::vector<std::pair<uint32_t, Vote>>> votes(entries.size());
    session.parallel_for()(entries.size(), [&](size_t index) {
        const Subject& subject = *entries[index].subject;
        for (uint32_t object = 0; object < subject.size(); ++object) {
            if (Vote vote = voter(subject, object); vote.site && session.may_edit(vote.site.file()->path())) {
                votes[index].emplace_back(object, std::move(vote));
            }
        }
    });

    struct Tally {
        const Vote* vote = nullptr;
        Site::Use teller{};
        std::string check;
        bool is_vetoed = false;
        std::vector<Site::Use> uses;
    };
    std::map<std::pair<std::string_view, uint32_t>, Tally> tallies;
    for (uint32_t entry = 0; entry < entries.size(); ++entry) {
        for (const auto& [object, vote] : votes[entry]) {
            const std::string& file = vote.site.file()->path();
            Tally& tally = tallies[{file, vote.site.range().begin}];
            tally.uses.push_back({entry, object});
            tally.is_vetoed |= vote.splices.empty();
            tally.check = tally.check.empty() ? vote.check : tally.check;
            // The file's own screen gives the path that someone who opens the file will see.
            if (tally.vote == nullptr || entries[entry].path == file) {
                tally.vote = &vote;
                tally.teller = {entry, object};
            }
        }
    }
    std::vector<Site> sites;
    for (auto& [place, tally] : tallies) {
        if (!tally.is_vetoed) {
            const Subject& subject = *entries[tally.teller.entry].subject;
            const fixer::Edit told{.file = std::string(place.first),
                                   .line = tally.vote->site.line(),
                                   .path = unity::path_of(subject.hierarchy(), tally.teller.object),
                                   .message = tally.vote->message,
                                   .check = tally.check};
            sites.push_back(
                {{told, tally.vote->splices, {}, subject.traits[tally.teller.object].origin}, std::move(tally.uses)});
        }
    }
    return sites;
}

std::vector<Edit> edits_of(std::vector<Site> sites) {
    std::vector<Edit> edits;
    edits.reserve(sites.size());
    for (Site& site : sites) {
        edits.push_back(std::move(site.edit));
    }
    return edits;
}

bool lie_together(std::initializer_list<unity::Value> values) {
    return std::ranges::all_of(
        values, [&](const unity::Value& value) { return value && value.file() == values.begin()->file(); });
}

bool sprite_size_matters(const Subject& subject, uint32_t object) {
    using unity::Script;
    const unity::Roles& roles = subject.roles();
    const uint32_t parent = subject.hierarchy().objects[object].parent;
    const unity::Component* element = roles.find(object, Script::LayoutElement);
    const unity::Value stated = element != nullptr ? element->fields : unity::Value();
    const bool is_fitted = roles.find(object, Script::ContentSizeFitter) != nullptr;
    const bool has_room =
        !children_of(subject.hierarchy(), object).empty() &&
        (roles.find(object, Script::HorizontalLayoutGroup) || roles.find(object, Script::VerticalLayoutGroup));
    const auto matters = [&](std::string_view preferred, std::string_view controls) {
        // A prefab's root may come to lie in any group.
        const auto is_controlling = [&](const unity::Component& group) {
            return group.fields["m_ChildForceExpandWidth"] && group.fields[controls].to_bool(true);
        };
        const bool is_asked = parent == no_object || std::ranges::any_of(roles.components_of(parent), is_controlling);
        return !has_room && stated[preferred].to_float(-1) < 0 &&
               (is_fitted || (is_asked && !stated["m_IgnoreLayout"].to_bool()));
    };
    return matters("m_PreferredWidth", "m_ChildControlWidth") || matters("m_PreferredHeight", "m_ChildControlHeight");
}

bool always(const Subject& subject, uint32_t object, const std::function<bool(const View&)>& holds) {
    const auto shows = [&](const View& view) { return view.part_of(object) != nullptr; };
    return std::ranges::any_of(subject.views, shows) &&
           std::ranges::all_of(subject.views, [&](const View& view) { return !shows(view) || holds(view); });
}

} // namespace gesso::fix
