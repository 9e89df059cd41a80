using UnityEngine;
using UnityEngine.UI;

namespace Gesso.Samples
{
    /// <summary>Put this on a Canvas, in a scene that has an EventSystem, and press Play.</summary>
    public sealed class LongList : MonoBehaviour
    {
        void Start()
        {
            Builder screen = Builder.On(this).Padding(24).Gap(12).Align(Align.Center);
            Label(screen.Box("Title")).text = "A million rows";

            // An inactive object serves as the prefab.
            Builder row = screen.Box("Row").Size(Size.Fill(), Size.Fill());
            Label(row);
            row.Transform.gameObject.SetActive(false);

            screen.Box("List").Size(400, Size.Fill()).With(out ListView list);
            list.prefabs = new[] { row.Transform };
            list.Bind += cell => cell.GetComponent<Text>().text = $"Row {cell.Row:N0}";
            list.Count = 1_000_000;
        }

        static Text Label(Builder box)
        {
            box.With(out Text label);
            label.font = Resources.GetBuiltinResource<Font>("LegacyRuntime.ttf");
            return label;
        }
    }
}
