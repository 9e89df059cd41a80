gesso_add_folders(src/unity/files src/unity/text src/unity/import src/unity/usage src/unity/edit)
