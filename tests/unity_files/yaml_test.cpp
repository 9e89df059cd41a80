#include "support/random.hpp"
#include "unity/files/yaml_file.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace gesso::unity {
namespace {

const std::string opening = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";

/// One object whose first field is on line 5.
std::string with_fields(const std::string& fields) {
    return opening + "--- !u!114 &1\nMonoBehaviour:\n" + fields;
}

std::string with_crlf(std::string_view text) {
    std::string changed;
    for (const char c : text) {
        changed += c == '\n' ? "\r\n" : std::string(1, c);
    }
    return changed;
}

/// Every key and scalar, with the brackets of its collections.
std::string spelled(const Value& value) {
    if (value.is_scalar()) {
        return '<' + value.to_string() + '>';
    }
    std::string text = value.is_map() ? "{" : "[";
    for (const Value& child : value) {
        text += std::string(value.is_map() ? child.key() : "") + spelled(child);
    }
    return text + (value.is_map() ? "}" : "]");
}

Result<std::string> spelled(const std::string& bytes) {
    const auto file = YamlFile::scan("a.asset", bytes);
    if (!file) {
        return file.error();
    }
    std::string text;
    for (const YamlObject& object : (*file)->objects()) {
        const Result<Value> fields = (*file)->fields(object);
        if (!fields) {
            return fields.error();
        }
        text += spelled(*fields);
    }
    return text;
}

class Yaml : public testing::Test {
protected:
    Value parse(const std::string& bytes) {
        const auto scanned = YamlFile::scan("a.asset", bytes);
        if (!scanned) {
            ADD_FAILURE() << scanned.error().line << ": " << scanned.error().message << '\n' << bytes;
            return {};
        }
        file = *scanned;
        return *file->fields();
    }

    std::shared_ptr<const YamlFile> file;
};

TEST_F(Yaml, HeadersGiveClassIdAndLine) {
    parse(opening + "--- !u!1 &-9223372036854775807\nGameObject:\n  m_Name: A\n"
                    "--- !u!224 &42 stripped\nRectTransform:\n  m_PrefabInstance: {fileID: 7}\n");
    ASSERT_EQ(file->objects().size(), 2U);
    EXPECT_EQ(file->objects()[0].id, -INT64_MAX);
    EXPECT_FALSE(file->objects()[0].stripped);
    const YamlObject& second = *file->find(42);
    EXPECT_TRUE(second.stripped);
    EXPECT_EQ(second.line, 6);
    EXPECT_EQ(second.class_id, ClassId::RectTransform);
    EXPECT_EQ(file->type_name(second), "RectTransform");
    EXPECT_EQ(file->find(7), nullptr);
}

// The expected strings follow from YAML 1.1's rules for folding and escapes.
TEST_F(Yaml, ScalarsAreUnquotedAndFolded) {
    const std::pair<std::string, std::string> cases[] = {
        {"", ""},
        {"Buy now", "Buy now"},
        {"http://a.b/c#d", "http://a.b/c#d"},
        {"- not a list", "- not a list"},
        {"one\n    two\n\n    three", "one two\nthree"},
        {"one\n    - two", "one - two"},
        {"'it''s: {here}'", "it's: {here}"},
        {"'a\n\n    b: c\n\n'", "a\nb: c\n"},
        {"'  kept  '", "  kept  "},
        {R"("\u5546\u5E97 \xE9\t\"q\"\\")", "商店 é\t\"q\"\\"},
        {R"("\uD83D\uDE00 \U0001F600 \uD83D")", "😀 😀 \uFFFD"},
        {"\"no\\\n    gap \\\n    \\ here\"", "nogap  here"},
        {"caf\xE9", "caf\uFFFD"},
    };
    for (const auto& [written, meant] : cases) {
        const std::string bytes = with_fields("  m_Text: " + written + "\n  after: 1\n");
        for (const std::string& saved : {bytes, with_crlf(bytes), "\xEF\xBB\xBF" + bytes}) {
            const Value fields = parse(saved);
            EXPECT_EQ(fields["m_Text"].to_string(), meant) << written;
            EXPECT_EQ(fields["after"].line(), 6 + std::ranges::count(written, '\n')) << written;
        }
    }
}

TEST_F(Yaml, NumbersReferencesAndColours) {
    const Value fields = parse(with_fields("  at: {x: -1.5, y: 2e-3}\n  far: -Infinity\n  odd: NaN\n  word: ten\n"
                                           "  sprite: {fileID: -21300000, guid: 0123456789abcdef0123456789ABCDEF,\n"
                                           "    type: 3}\n"
                                           "  packed:\n    serializedVersion: 2\n    rgba: 4278190335\n"));
    EXPECT_EQ(fields["at"].to_vec2(), (Vec2{-1.5F, 0.002F}));
    EXPECT_EQ(fields["far"].to_float(), -unbounded);
    EXPECT_TRUE(std::isnan(fields["odd"].to_float()));
    EXPECT_EQ(fields["odd"].to_int(7), 7);
    EXPECT_EQ(fields["word"].to_float(3), 3);
    EXPECT_EQ(fields["absent"]["deeper"].to_int(9), 9);
    EXPECT_EQ(fields["sprite"].to_reference(), (Reference{-21300000, {0x0123456789abcdef, 0x0123456789abcdef}}));
    EXPECT_EQ(fields["sprite"]["type"].line(), 10);
    EXPECT_EQ(fields["packed"].to_rgba(), (std::array<float, 4>{1, 0, 0, 1}));
}

TEST_F(Yaml, ByteRangesAreThoseOnDisk) {
    const std::string bytes = "\xEF\xBB\xBF" + with_crlf(with_fields("  m_Name: 'a b'\n  m_Pivot: {x: 0.5, y: 1}\n"));
    const Value fields = parse(bytes);
    EXPECT_EQ(fields["m_Name"].range().begin, bytes.find("'a b'"));
    EXPECT_EQ(fields["m_Name"].text(), "'a b'");
    EXPECT_EQ(fields["m_Pivot"]["x"].range().begin, bytes.find("0.5"));
    EXPECT_EQ(fields["m_Pivot"]["x"].range().end, bytes.find(", y"));
}

TEST_F(Yaml, AMetaHasNoHeader) {
    EXPECT_EQ(spelled(parse("\xEF\xBB\xBFguid: 1f\nImporter:\n  list:\n  - a: 1\n    b: []\n  - - x\n  userData:")),
              "{guid<1f>Importer{list[{a<1>b[]}[<x>]]userData<>}}");
}

TEST_F(Yaml, BadInputNamesItsLineAndCause) {
    std::string deep;
    for (size_t level = 1; level < 300; ++level) {
        deep += std::string(level + 1, ' ') + "a:\n";
    }
    const std::tuple<std::string, int, std::string> cases[] = {
        {std::string("\0\0\x12\0binary", 10), 1, "Force Text"},
        {"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12\n", 1, "git lfs pull"},
        {std::string("\xFF\xFE%\0Y\0", 6), 1, "UTF-8"},
        {with_fields("<<<<<<< HEAD\n  a: 1\n=======\n  a: 2\n>>>>>>> theirs\n"), 5, "merge conflict"},
        {"%YAML 1.1\r%TAG !u! tag:unity3d.com,2011:\r", 1, "CR alone"},
        {opening, 1, "cut off"},
        {with_fields("  a: 1\n--- !u!22"), 6, "cut off"},
        {with_fields("  a: {x: 1, y"), 5, "cut off"},
        {with_fields("  a: 'open\n    b"), 5, "cut off"},
        {with_fields("  a: 1\n  m_Na"), 6, "cut off"},
        {with_fields("  a: 1\n\tb: 2\n  c: 3\n"), 6, "tab"},
        {with_fields("  a: 1\n b: 2\n  c: 3\n"), 6, "indentation"},
        {with_fields("  a: 1\n    b: 2\n  c: 3\n"), 6, "indented too far"},
        {with_fields(deep), 260, "256 deep"},
    };
    for (const auto& [bytes, line, cause] : cases) {
        const Result<std::string> read = spelled(bytes);
        ASSERT_FALSE(read) << cause;
        EXPECT_EQ(read.error().file, "a.asset");
        EXPECT_EQ(read.error().line, line) << cause;
        EXPECT_NE(read.error().message.find(cause), std::string::npos) << read.error().message;
    }
}

/// Writes a random value in Unity's style after a key or dash, and what it should read as.
void write_random(test::Random& random, size_t indent, std::string& yaml, std::string& meant) {
    const std::pair<const char*, const char*> leaves[] = {{"", "<>"},
                                                          {" 12.5", "<12.5>"},
                                                          {" 'a: ''b'''", "<a: 'b'>"},
                                                          {" \"\\x41#\"", "<A#>"},
                                                          {" []", "[]"},
                                                          {" {}", "{}"},
                                                          {" {x: 1, y: -2}", "{x<1>y<-2>}"},
                                                          {" a long, plain name", "<a long, plain name>"},
                                                          {" [1, {k: ']'}]", "[<1>{k<]>}]"}};
    if (indent > 8 || random.chance(0.5F)) {
        const auto [written, read] = random.pick(leaves);
        yaml += std::string(written) + '\n';
        meant += read;
        return;
    }
    const bool is_list = random.chance(0.4F);
    yaml += '\n';
    meant += is_list ? "[" : "{";
    for (int entry = random.between(1, 4); entry > 0; --entry) {
        const std::string key = std::string(random.below(70), 'k') + std::to_string(entry);
        yaml += is_list ? std::string(indent, ' ') + "- " : std::string(indent + 2, ' ');
        yaml += key + ':';
        meant += is_list ? '{' + key : key;
        write_random(random, indent + 2, yaml, meant);
        meant += is_list ? "}" : "";
    }
    meant += is_list ? "]" : "}";
}

std::pair<std::string, std::string> random_file(test::Random& random) {
    std::string yaml = opening;
    std::string meant;
    for (int object = random.between(1, 4); object > 0; --object) {
        yaml += "--- !u!114 &" + std::to_string(object) + "\nMonoBehaviour:\n  top:";
        meant += "{top";
        write_random(random, 2, yaml, meant);
        meant += '}';
    }
    return {yaml, meant};
}

TEST_F(Yaml, RandomFilesReadAsTheyWereWritten) {
    test::Random random(1);
    for (int round = 0; round < 500; ++round) {
        const auto [yaml, meant] = random_file(random);
        for (const std::string& saved : {yaml, with_crlf(yaml), yaml.substr(0, yaml.size() - 1), yaml + "\n\n"}) {
            const Result<std::string> read = spelled(saved);
            ASSERT_TRUE(read) << read.error().message << '\n' << saved;
            ASSERT_EQ(*read, meant) << saved;
        }
    }
}

TEST_F(Yaml, DamageGivesValuesOrAnErrorWithinTheFile) {
    test::Random random(2);
    int refused = 0;
    for (int round = 0; round < 5000; ++round) {
        std::string yaml = random_file(random).first;
        for (int edit = random.between(1, 3); edit > 0; --edit) {
            yaml[random.below(yaml.size())] = random.pick(std::string_view("\n\r -:{}[]'\"\\,?#\t\xFF"));
        }
        yaml.resize(random.chance(0.3F) ? random.below(yaml.size()) : yaml.size());
        if (const Result<std::string> read = spelled(yaml); !read) {
            ++refused;
            ASSERT_GE(read.error().line, 1) << yaml;
            ASSERT_LE(read.error().line, std::ranges::count(yaml, '\n') + 1) << yaml;
        }
    }
    EXPECT_GT(refused, 1000);
}

} // namespace
} // namespace gesso::unity
