#include "audit/inputs.hpp"
#include "report/json_writer.hpp"
#include "report/words.hpp"

namespace gesso::checker {
namespace {

using namespace report;

constexpr std::string_view root_id = "%SRCROOT%";

std::string uri_of(std::string_view path) {
    constexpr std::string_view kept = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~/";
    std::string uri;
    for (const char byte : path) {
        uri += kept.find(byte) != std::string_view::npos ? std::string(1, byte) : fmt::format("%{:02X}", uint8_t(byte));
    }
    return uri;
}

/// In SARIF, braces hold arguments and `[text](place)` is a link.
void add_message(Row& row, const char* key, std::string_view text) {
    const std::string plain = replaced(replaced(replaced(printable(text), "{", "{{"), "}", "}}"), "](", "\\](");
    row.add_object(key, [&](Row& message) { message.add("text", plain); });
}

/// `prefix` leads from the source root to the result's base.
void add_location(Row& row, const std::string& prefix, const std::string& file, int line, const std::string& object) {
    row.add_single("locations", [&](Row& location) {
        location.add_object("physicalLocation", [&](Row& physical) {
            physical.add_object("artifactLocation", [&](Row& artifact) {
                file.starts_with('/') ? artifact.add("uri", "file://" + uri_of(file))
                                      : artifact.add("uri", uri_of(prefix + file)).add("uriBaseId", root_id);
            });
            physical.add_object("region", [&](Row& region) { region.add("startLine", std::max(line, 1)); });
        });
        if (!object.empty()) {
            location.add_single("logicalLocations", [&](Row& logical) {
                logical.add("fullyQualifiedName", object).add("kind", "element");
            });
        }
    });
}

void fill_descriptor(Row& row, const RulePage& page) {
    row.add("id", page.name);
    add_message(row, "shortDescription", page.summary);
    add_message(row, "fullDescription", page.finds);
    row.add_object("help", [&](Row& help) { help.add("text", page.why).add("markdown", to_markdown(page)); });
    row.add_object("properties", [](Row& bag) { bag.add("tags", std::vector<std::string>{"performance"}); });
}

std::string message_of(const Finding& finding) {
    const std::string price = words_of(finding.price);
    const size_t screens = finding.screens.size();
    return fmt::format("{}{}{}", finding.message, price.empty() ? "" : " [" + price + ']',
                       screens > 1 ? " [" + counted(screens, "screen") + ']' : "");
}

} // namespace

std::string to_sarif(const CheckResult& result, std::string_view source_root) {
    const bool is_below =
        !source_root.empty() && source_root != result.base && audit::lies_in(source_root, result.base);
    const std::string prefix = is_below ? audit::relative_to(source_root, result.base) + '/' : "";
    const std::vector<RulePage> pages = all_pages();

    const auto fill_result = [&](Row& row, const Finding& finding) {
        row.add("ruleId", finding.rule).add("level", name_of(finding.level));
        if (const auto page = std::ranges::find(pages, finding.rule, &RulePage::name); page != pages.end()) {
            row.add("ruleIndex", page - pages.begin());
        }
        add_message(row, "message", message_of(finding));
        add_location(row, prefix, finding.file, finding.line, finding.path);
        row.add_object("partialFingerprints", [&](Row& prints) { prints.add("gessoKey/v1", finding.key); });
        row.add_object("properties", [&](Row& bag) {
            bag.add("screens", finding.screens).add_object("price", [&](Row& to) { fill_price(to, finding.price); });
        });
    };
    const auto fill_notification = [&](Row& row, const Error& error) {
        add_message(row.add("level", "error"), "message", error.message);
        if (!error.file.empty()) {
            add_location(row, prefix, error.file, error.line, {});
        }
    };
    return write_top([&](Top& top) {
        top.add("$schema",
                "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json");
        top.add("version", "2.1.0").add_single("runs", [&](Top& run) {
            run.add_object("tool", [&](Top& tool) {
                tool.add_object("driver", [&](Top& driver) {
                    driver.add("name", "gesso").add("version", GESSO_VERSION).add("rules", pages, fill_descriptor);
                });
            });
            run.add("results", result.findings, fill_result);
            run.add_single("invocations", [&](Top& invocation) {
                invocation.add("executionSuccessful", result.errors.empty());
                invocation.add("toolExecutionNotifications", result.errors, fill_notification);
            });
        });
    });
}

} // namespace gesso::checker
