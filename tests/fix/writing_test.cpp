// Whatever goes wrong while files are written, nothing is lost.

#include "cli/host/disk_writer.hpp"
#include "cli/host/host.hpp"
#include "fix/project.hpp"
#include "support/files.hpp"
#include "unity/edit/splice.hpp"

#include <gtest/gtest.h>

#include <fstream>

namespace gesso::test {
namespace {

namespace fs = std::filesystem;

class Writing : public testing::Test {
protected:
    Writing() : shop("2021.3.4f1", 0) {
        add_pile(shop);
        original = shop.disk.project();
        plan = shop.plan(true);
        Disk whole = shop.disk;
        EXPECT_TRUE(fixer::apply(whole, whole, plan).empty());
        fixed = whole.project();
        steps = whole.steps;
    }

    /// Each file is wholly old or wholly new, and the prefab names no sprite that is not there yet.
    void expect_valid() {
        for (const auto& [path, bytes] : shop.disk.project()) {
            const bool is_old = original.contains(path) && original[path] == bytes;
            EXPECT_TRUE(is_old || (fixed.contains(path) && fixed[path] == bytes) || path.find("/.gesso-") != path.npos)
                << path;
        }
        for (const auto& file : shop.text() != original[screen_path] ? fixed : original) {
            EXPECT_TRUE(shop.disk.contents.contains(file.first)) << file.first;
        }
    }
    std::vector<Error> apply() { return fixer::apply(shop.disk, shop.disk, plan); }

    Workshop shop;
    fixer::Plan plan;
    Disk::Contents original;
    Disk::Contents fixed;
    int steps = 0;
};

TEST_F(Writing, AFaultAtAnyStepChangesNothing) {
    ASSERT_GT(steps, 20);
    for (int step = 0; step < steps; ++step) {
        shop.disk = {};
        shop.disk.contents = original;
        shop.disk.failing_step = step;
        const std::vector<Error> errors = apply();
        ASSERT_EQ(errors.size(), 2U) << step;
        EXPECT_EQ(errors[1].message, "nothing in this project was changed");
        EXPECT_TRUE(shop.disk.project() == original) << step;
        EXPECT_FALSE(shop.disk.folders.contains("/game/Assets/GessoAtlases"));
    }
}

TEST_F(Writing, AKillAtAnyStepOfAFixOrItsUndoLeavesAValidProjectThatUndoRestores) {
    for (const bool kills_undo : {false, true}) {
        for (int step = 0; step < 2 * steps; ++step) {
            SCOPED_TRACE(step);
            shop.disk = {};
            shop.disk.contents = original;
            shop.disk.stays_failed = true;
            shop.disk.failing_step = step + (kills_undo ? steps : 0);
            apply();
            if (kills_undo) {
                shop.undo();
            }
            expect_valid();
            shop.disk.failing_step = -1;
            shop.undo();
            EXPECT_TRUE(shop.disk.project() == original);
        }
    }
}

TEST_F(Writing, AnUnfinishedRunIsNotWrittenOver) {
    shop.disk.stays_failed = true;
    shop.disk.failing_step = steps - 2;
    apply();
    shop.disk.failing_step = -1;
    plan = shop.plan(true);
    EXPECT_NE(apply().at(0).message.find("--undo"), std::string::npos);
}

TEST_F(Writing, AReadOnlyFileOrOneChangedMeanwhileStopsIt) {
    shop.disk.read_only = {screen_path};
    EXPECT_EQ(apply().at(0).file, "Assets/Screen.prefab");
    shop.disk.read_only.clear();
    for (const std::string& path : {screen_path, std::string("/game/Assets/1.png.meta")}) {
        shop.text(path) += '\n';
        EXPECT_NE(apply().at(0).message.find("changed while"), std::string::npos);
        shop.text(path).pop_back();
    }
    EXPECT_EQ(shop.disk.steps, 0);

    original[screen_path] += "# saved by the editor\n";
    shop.disk.before_rename = [&] { shop.text() = original[screen_path]; };
    EXPECT_FALSE(apply().empty());
    EXPECT_TRUE(shop.disk.project() == original);
}

TEST_F(Writing, UndoLeavesAnEditedFileAndWhatItUses) {
    apply();
    EXPECT_TRUE(shop.fix(true).projects.empty());
    const std::string edited = shop.text() += "# mine\n";
    EXPECT_FALSE(shop.undo().errors.empty());
    EXPECT_EQ(shop.text(), edited);
    EXPECT_EQ(shop.text(settings_path), original[settings_path]);
    for (const char* kept :
         {"GessoAtlases.meta", "GessoAtlases/ScreenAtlasWhite.png", "GessoAtlases/ScreenAtlasWhite.png.meta"}) {
        EXPECT_TRUE(shop.disk.contents.contains(std::string("/game/Assets/") + kept)) << kept;
    }
    shop.text() = fixed[screen_path];
    EXPECT_TRUE(shop.undo().errors.empty());
    EXPECT_TRUE(shop.disk.project() == original);
}

TEST_F(Writing, ADamagedRecordUndoesNothing) {
    apply();
    shop.text("/game/.gesso/last-fix")[200] ^= 1;
    EXPECT_NE(shop.undo().errors.at(0).message.find("damaged"), std::string::npos);
    EXPECT_TRUE(shop.disk.project() == fixed);
}

class OnDisk : public Writing {
protected:
    OnDisk() {
        std::string pattern = (fs::temp_directory_path() / "gesso fix XXXXXX").string();
        folder = mkdtemp(pattern.data());
        game = folder + "/game";
        const std::string crlf = replaced(original[screen_path], "\n", "\r\n");
        original["/game/Assets/Old \"é\".prefab"] = "\xEF\xBB\xBF" + crlf.substr(0, crlf.size() - 2);
        for (const auto& [path, bytes] : original) {
            fs::create_directories(fs::path(folder + path).parent_path());
            std::ofstream(folder + path, std::ios::binary) << bytes;
        }
    }
    ~OnDisk() override {
        std::error_code ignored;
        fs::remove_all(folder, ignored);
    }

    fixer::Plan make_plan() const { return fixer::plan({files}, {&game, 1}, {.unsafe = true}); }

    const cli::DiskFiles files;
    cli::DiskWriter writer;
    std::string folder;
    std::string game;
};

TEST_F(OnDisk, GitTakesThePatch) {
    const auto git = [&](const std::string& words) {
        // NOLINTNEXTLINE(bugprone-command-processor): the real git is the judge of a patch.
        return std::system(("git -C '" + folder + "' " + words).c_str());
    };
    if (git("init -q") != 0) {
        GTEST_SKIP() << "skipped: git is not here";
    }
    plan = make_plan();
    ASSERT_EQ(plan.projects.at(0).files.size(), 8U);
    std::ofstream(folder + "/patch", std::ios::binary) << fixer::to_patch(files, plan);
    ASSERT_EQ(git("-C game apply --whitespace=nowarn ../patch"), 0);
    for (const fixer::FileChange& change : plan.projects[0].files) {
        EXPECT_EQ(read_file(change.path), change.after) << change.path;
    }
}

TEST_F(OnDisk, KeepsPermissionsAndWritesNothingThroughALink) {
    const std::string linked = game + "/Assets/Screen.prefab";
    fs::rename(linked, folder + "/outside.prefab");
    fs::create_symlink(folder + "/outside.prefab", linked);
    const fs::perms mode = fs::perms::owner_all | fs::perms::group_read;
    fs::permissions(folder + settings_path, mode);
    ASSERT_TRUE(fixer::apply(files, writer, make_plan()).empty());
    EXPECT_TRUE(fs::is_symlink(linked));
    EXPECT_EQ(read_file(linked), original[screen_path]);
    EXPECT_EQ(read_file(folder + settings_path), fixed[settings_path]);
    EXPECT_EQ(fs::status(folder + settings_path).permissions(), mode);
    EXPECT_TRUE(fixer::undo({files}, writer, {&game, 1}).errors.empty());
    EXPECT_FALSE(fs::exists(game + "/Assets/GessoAtlases"));
}

TEST(Splices, KeepTheFormOfTheirFile) {
    const std::string text =
        "A:\r\n  empty: []\r\n  list:\r\n  - {a: 1,\r\n    b: 2}\r\n  flow: [1]\r\n  tag: \r\n  gone: 1\r\n  last: 2";
    const auto file = *unity::YamlFile::scan("f.meta", text + "\r\n");
    const unity::Value map = (*file->fields())["A"];
    EXPECT_EQ(unity::apply_splices(file->bytes(),
                                   {unity::append_item(map["empty"], "x"), unity::append_item(map["list"], "y"),
                                    unity::append_item(map["flow"], "2"), unity::set_value(map["tag"], "t"),
                                    unity::replace_field(map["gone"], {}), unity::append_field(map, "new: 3")}),
              "A:\r\n  empty:\r\n  - x\r\n  list:\r\n  - {a: 1,\r\n    b: 2}\r\n  - y\r\n  flow: [1, 2]\r\n  tag: t\r\n"
              "  last: 2\r\n  new: 3\r\n");
}

} // namespace
} // namespace gesso::test
