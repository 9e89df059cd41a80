gesso_test(layout gesso::document)
target_include_directories(test_layout PRIVATE ${PROJECT_SOURCE_DIR}/examples)
