#include "cli/arguments.hpp"

#include "cli/completions.hpp"

#include <CLI/CLI.hpp>

#include <charconv>

namespace gesso::cli {
namespace {

constexpr unsigned max_jobs = 1024;

Vec2 parse_screen(const std::string& text) {
    const std::optional<Vec2> size = gate::parse_screen(text);
    if (!size) {
        throw CLI::ValidationError("--screen",
                                   "`" + text + "` is not a size such as 1920x1080, from 1 to 16384 a side");
    }
    return *size;
}

Color parse_color(const std::string& text) {
    const std::string_view digits = std::string_view(text).substr(text.starts_with('#') ? 1 : 0);
    uint32_t bits = 0;
    const char* end = digits.data() + digits.size();
    if ((digits.size() != 6 && digits.size() != 8) || std::from_chars(digits.data(), end, bits, 16).ptr != end) {
        throw CLI::ValidationError("--background", "`" + text + "` is not a colour such as 102030 or 10203080");
    }
    bits = digits.size() == 6 ? bits << 8 | 0xFF : bits;
    const auto byte = [&](int shift) { return static_cast<uint8_t>(bits >> shift); };
    return {byte(24), byte(16), byte(8), byte(0)};
}

template <class T>
void add_choice(CLI::App& command, const std::string& name, T& value, const std::map<std::string, T>& choices,
                const std::string& description) {
    std::string words;
    for (const auto& choice : choices) {
        words += (words.empty() ? "" : "|") + choice.first;
    }
    command
        .add_option_function<std::string>(
            name, [&value, choices](const std::string& word) { value = choices.at(word); }, description)
        ->check(CLI::IsMember(choices))
        ->option_text(words);
}

void add_common_options(CLI::App& command, Arguments& arguments) {
    using checker::Policy;
    checker::Options& options = arguments.options;
    command.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    command
        .add_option_function<std::string>(
            "--screen",
            [&arguments](const std::string& text) {
                arguments.options.screen = parse_screen(text);
                arguments.has_screen = true;
            },
            "The screen's size in pixels (1920x1080)")
        ->option_text("WxH");
    add_choice(command, "--policy", options.policy,
               {{"ugui", Policy::Ugui}, {"fewest", Policy::Fewest}, {"none", Policy::None}},
               "How to batch (ugui for Unity's files, fewest for documents)");
    command.add_option("--textures", options.textures, "Textures a draw under fewest, from 1 to 16 (8)")
        ->check(CLI::Range(1, 16))
        ->each([&arguments](const std::string&) { arguments.has_textures = true; })
        ->option_text("N");
    command.add_option("--root", options.root, "Only this object's subtree, such as Shop/Card")->option_text("PATH");
    command.add_option("--activate", options.activate, "Switch on this object and its ancestors; may be repeated")
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
        ->allow_extra_args(false)
        ->option_text("PATH");
    add_choice(command, "--format", arguments.format,
               {{"text", Arguments::Format::Text}, {"json", Arguments::Format::Json}}, "What to write (text)");
    CLI::Option* config = command.add_option("--config", arguments.config, "Settings (the nearest gesso.toml)");
    command
        .add_flag_callback(
            "--no-config", [&arguments] { arguments.config = ""; }, "Use no gesso.toml")
        ->excludes(config->option_text("FILE"));
    command.add_flag("--all", arguments.all, "Write every row in full, not just a page");
    command.add_option("-o,--output", arguments.output, "Write to this file")->option_text("FILE");
    command.add_option("-j,--jobs", arguments.jobs, "Threads (one for each core)")
        ->check(CLI::Range(0U, max_jobs))
        ->option_text("N");
}

CLI::App& add_file_command(CLI::App& app, const std::string& name, const std::string& description,
                           Arguments& arguments) {
    CLI::App& command = *app.add_subcommand(name, description);
    command
        .add_option_function<std::string>(
            "FILE", [&](const std::string& file) { arguments.paths = {file}; }, "A prefab, scene or document")
        ->required()
        ->option_text(" ");
    add_common_options(command, arguments);
    return command;
}

void add_check_options(CLI::App& command, Arguments& arguments) {
    using Format = Arguments::Format;
    command.remove_option(command.get_option("--format"));
    add_choice(command, "--format", arguments.format,
               {{"text", Format::Text},
                {"json", Format::Json},
                {"markdown", Format::Markdown},
                {"sarif", Format::Sarif},
                {"html", Format::Html}},
               "What to write (text)");
    const auto is_named = [](const std::string& file) { return file.empty() ? "name a file" : ""; };
    CLI::Option* baseline =
        command.add_option("--baseline", arguments.baseline, "Report only what is worse than in this file");
    command
        .add_option("--write-baseline", arguments.new_baseline, "Accept the present costs and findings into this file")
        ->check(is_named)
        ->excludes(baseline->check(is_named)->option_text("FILE"))
        ->option_text("FILE");
}

void add_render_options(CLI::App& command, checker::Look& look) {
    using checker::View;
    command.get_option("--output")->required()->description("Write the PNG to this file");
    add_choice(
        command, "--view", look.view,
        {{"color", View::Color}, {"batches", View::Batches}, {"overdraw", View::Overdraw}, {"outline", View::Outline}},
        "What the picture shows (color)");
    command
        .add_option_function<std::string>(
            "--background", [&look](const std::string& text) { look.background = parse_color(text); },
            "The colour behind the screen (585858)")
        ->option_text("RRGGBB[AA]");
}

void add_fix_command(CLI::App& app, Arguments& arguments) {
    CLI::App& command = *app.add_subcommand("fix", "Edit screens to draw less, with proof that nothing else changes");
    const auto fix = std::make_shared<Arguments::Fix>();
    command.callback([&arguments, fix] { arguments.fix = *fix; });
    command.add_option("PATH", arguments.paths, "Prefabs, scenes, or folders of them")->option_text("...");
    CLI::Option* diff = command.add_flag("--diff", fix->diff, "Write a patch for `git apply`, and change no file");
    CLI::Option* unsafe = command.add_flag("--unsafe", fix->options.unsafe, "Also make the edits that need a look");
    CLI::Option* select =
        command.add_option("--select", fix->options.select, "Only this rule's fixes; may be repeated")
            ->allow_extra_args(false)
            ->delimiter(',')
            ->option_text("RULE");
    command.add_flag("--undo", fix->undo, "Take back the last run in the project at PATH, or here")
        ->excludes(diff, unsafe, select);
    add_common_options(command, arguments);
    // The proof is of whole screens in every state, under Unity's batching.
    for (const char* name : {"--policy", "--textures", "--root", "--activate", "--output"}) {
        command.remove_option(command.get_option(name));
    }
}

} // namespace

std::variant<Arguments, ExitStatus> parse_arguments(int count, const char* const* words) {
    Arguments arguments;
    CLI::App app("Shows what Unity uGUI screens and Gesso documents cost to draw, without Unity.", "gesso");
    app.set_version_flag("--version", "gesso " GESSO_VERSION);
    app.require_subcommand(0, 1);
    app.allow_windows_style_options(false); // A word that starts with a slash is a path.
    app.footer("Exit status: 0 fine, 1 findings or a broken budget, 2 wrong usage or a file that could not be read.");

    CLI::App& check =
        *app.add_subcommand("check", "Rank every screen by its draws, with its overdraw, then list the findings");
    check.add_option("PATH", arguments.paths, "Prefabs, scenes, documents, or folders of them")
        ->required()
        ->option_text("...");
    add_common_options(check, arguments);
    add_check_options(check, arguments);

    const CLI::App& tree =
        add_file_command(app, "tree", "List one screen's objects and batches, and why each batch broke", arguments);
    CLI::App& render = add_file_command(app, "render", "Draw one screen, its batches or its overdraw", arguments);
    add_render_options(render, arguments.look);

    CLI::App& convert = add_file_command(app, "convert", "Write a uGUI screen as a Gesso document", arguments);
    convert.get_option("--output")->required()->description("Write the document to this file");
    convert.add_flag("--force", arguments.force, "Replace a document that exists");
    for (const char* name : {"--policy", "--textures", "--all"}) {
        convert.remove_option(convert.get_option(name));
    }

    CLI::App& explain = *app.add_subcommand("explain", "Give a rule's page, or list the rules");
    explain.add_option("RULE", arguments.rule, "Such as needless-mask")->option_text(" ");
    add_choice(explain, "--format", arguments.format,
               {{"text", Arguments::Format::Text},
                {"json", Arguments::Format::Json},
                {"markdown", Arguments::Format::Markdown}},
               "What to write (text)");
    explain.add_option("-o,--output", arguments.output, "Write to this file")->option_text("FILE");

    CLI::App& schema = *app.add_subcommand("schema", "Write the JSON Schema of documents, for editors");
    schema.add_option("-o,--output", arguments.output, "Write to this file")->option_text("FILE");

    add_fix_command(app, arguments);

    if (count > 1 && std::string_view(words[1]) == "__complete") {
        std::cout << complete(app, std::span(words, count).subspan(2));
        return Fine;
    }
    try {
        app.parse(count, words);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return Fine;
    } catch (const CLI::ParseError& fault) {
        const Error error{{}, 0, std::string(fault.what()) + "; see --help"};
        std::cerr << checker::to_text({&error, 1});
        return Failed;
    }
    if (app.get_subcommands().empty()) {
        std::cerr << app.help();
        return Failed;
    }
    using Command = Arguments::Command;
    arguments.command = check     ? Command::Check
                        : tree    ? Command::Tree
                        : render  ? Command::Render
                        : convert ? Command::Convert
                        : explain ? Command::Explain
                                  : Command::Schema;
    return arguments;
}

} // namespace gesso::cli
