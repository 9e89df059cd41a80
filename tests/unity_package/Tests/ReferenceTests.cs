using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.Json;
using UnityEngine;

namespace Gesso.Tests
{
    /// <summary>
    /// Builds the reference documents from components, and compares RectTransforms with a browser's boxes.
    /// </summary>
    sealed class ReferenceTests : Fixture
    {
        readonly Dictionary<string, RectTransform> named = new Dictionary<string, RectTransform>();

        public void RectTransformsMatchChromium()
        {
            string path =
                Path.Combine(Environment.GetEnvironmentVariable("GESSO_SHARED_DIR") ?? "", "reference/model.jsonl");
            if (!File.Exists(path))
            {
                Console.WriteLine("ReferenceTests skipped: ../shared is not here");
                return;
            }
            int cases = 0;
            foreach (JsonElement test in File.ReadLines(path).Select(line => JsonDocument.Parse(line).RootElement))
            {
                named.Clear();
                RectTransform root = Build(Root(), test.GetProperty("document").GetProperty("root"));
                int calls = Solver.Calls;
                Player.Frame();
                Equal(Solver.Calls - calls, 1);
                foreach (JsonProperty expected in test.GetProperty("rects").EnumerateObject())
                {
                    float[] box = Numbers(expected.Value, 4);
                    Near(RectOf(named[expected.Name], root), new Rect(box[0], box[1], box[2], box[3]), 0.1f,
                         $"{test.GetProperty("case")} {expected.Name}");
                }
                UnityEngine.Object.Destroy(root.gameObject);
                cases++;
            }
            Expect(cases > 0);
            Console.WriteLine($"{cases} layout references hold through C#");
        }

        RectTransform Build(Builder node, JsonElement keys)
        {
            // Results must not depend on pivots.
            node.Transform.pivot = new Vector2(named.Count % 3 / 2f, named.Count % 5 / 4f);
            named[keys.GetProperty("name").GetString()] = node.Transform;
            foreach (JsonProperty key in keys.EnumerateObject())
            {
                if (key.Name == "children")
                    key.Value.EnumerateArray().ToList().ForEach(child => Build(node.Box(), child));
                else
                    Apply(node, key.Name, key.Value);
            }
            return node.Transform;
        }

        static Builder Apply(Builder node, string key, JsonElement value) => key switch
        {
            "name" => node.Name(value.GetString()),
            "width" => node.Width(ToSize(value)),
            "height" => node.Height(ToSize(value)),
            "min_width" => node.MinWidth(value.GetSingle()),
            "max_width" => node.MaxWidth(value.GetSingle()),
            "min_height" => node.MinHeight(value.GetSingle()),
            "max_height" => node.MaxHeight(value.GetSingle()),
            "content" => node.Content(value[0].GetSingle(), value[1].GetSingle()),
            "padding" => node.Padding(ToEdges(Numbers(value, 4))),
            "margin" => node.Margin(ToEdges(Numbers(value, 4))),
            "gap" => node.Gap(Numbers(value, 2)[0], Numbers(value, 2)[1]),
            "layout" => node.Layout(Word<Arrangement>(value)),
            "justify" => node.Justify(Word<Justify>(value)),
            "align" => node.Align(Word<Align>(value)),
            "align_self" => node.AlignSelf(Word<Align>(value)),
            "placement" => node.Placement(Word<Placement>(value)),
            "wrap" => node.Wrap(value.GetBoolean()),
            "reverse" => node.Reverse(value.GetBoolean()),
            "top" => node.Top(value.GetSingle()),
            "right" => node.Right(value.GetSingle()),
            "bottom" => node.Bottom(value.GetSingle()),
            "left" => node.Left(value.GetSingle()),
            "columns" => node.Columns(value.GetString()),
            "rows" => node.Rows(value.GetString()),
            "flow" => node.Flow(Word<GridFlow>(value)),
            "column" => node.Cell(value.GetInt32(), node.Component.Style.row),
            "row" => node.Cell(node.Component.Style.column, value.GetInt32()),
            "column_span" => node.ColumnSpan(value.GetInt32()),
            "row_span" => node.RowSpan(value.GetInt32()),
            _ => throw new ArgumentException(key),
        };

        static T Word<T>(JsonElement value) where T : struct => Enum.Parse<T>(value.GetString().Replace(" ", ""), true);
        static Edges ToEdges(float[] sides) => new Edges(sides[0], sides[1], sides[2], sides[3]);

        static float[] Numbers(JsonElement value, int count) => value.ValueKind == JsonValueKind.Array
            ? value.EnumerateArray().Select(number => number.GetSingle()).ToArray()
            : Enumerable.Repeat(value.GetSingle(), count).ToArray();

        static Size ToSize(JsonElement value)
        {
            if (value.ValueKind == JsonValueKind.Number)
                return value.GetSingle();
            string[] words = value.GetString().Split(' ');
            return words[0].EndsWith('%')
                ? Size.Percent(float.Parse(words[0][..^1]))
                : new Size(Enum.Parse<Unit>(words[0], true), words.Length > 1 ? float.Parse(words[1]) : 1);
        }
    }
}
