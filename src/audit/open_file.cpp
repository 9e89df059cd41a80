#include "audit/open_file.hpp"

#include "audit/inputs.hpp"
#include "audit/rule_options.hpp"

namespace gesso::audit {

Result<std::unique_ptr<OpenFile>> open_file(const checker::Host& host, const std::string& file,
                                            const checker::Options& options) {
    if (const std::optional<Error> error = find_fault(options)) {
        return *error;
    }
    if (!file.empty() && host.files.kind(host.files.absolute(file)) == FileKind::Folder) {
        return Error{file, 0, "this is a folder; name one .prefab, .unity scene or .json document in it"};
    }
    std::vector<Error> errors;
    const std::vector<Input> inputs = find_inputs(host, {&file, 1}, errors);
    if (inputs.empty()) {
        return errors.front();
    }
    const Input& input = inputs.front();
    auto opened = std::make_unique<OpenFile>();
    opened->name = relative_to(input.root, input.path);
    if (!input.is_document) {
        opened->project.emplace(host.files, input.root, host.parallel_for)
            .set_script_roles(script_roles(options.rules));
    }
    auto screen = input.is_document ? load_document_screen(host.files, input.path)
                                    : load_unity_screen(*opened->project, input.path);
    Result<States> states = screen ? States::open(**screen, options) : screen.error();
    if (!states) {
        return Error{file, states.error().line, states.error().message};
    }
    if (!states->unmatched().empty()) {
        return Error{file, 0, no_such_object(states->unmatched().front())};
    }
    opened->screen = std::move(*screen);
    opened->states = std::move(*states);
    return opened;
}

} // namespace gesso::audit
