using System;
using System.Collections.Generic;
using UnityEngine;

namespace Gesso
{
    /// <summary>The copies of a list's prefabs. A cell keeps its row for as long as that stays in view.</summary>
    internal sealed class CellPool
    {
        readonly List<ListCell> free = new List<ListCell>();
        readonly Dictionary<int, ListCell> earlier = new Dictionary<int, ListCell>();

        /// <summary>A cell for each row in view. Null where one is still needed.</summary>
        public readonly List<ListCell> Shown = new List<ListCell>();

        public void Begin()
        {
            foreach (ListCell cell in Shown)
            {
                // A short loop shows a row twice.
                if (cell != null && !earlier.TryAdd(cell.Row, cell))
                    free.Add(cell);
            }
            Shown.Clear();
        }

        public void Keep(int row) => Shown.Add(earlier.Remove(row, out ListCell cell) ? cell : null);

        public void FreeTheRest()
        {
            foreach (ListCell cell in earlier.Values)
                free.Add(cell);
            earlier.Clear();
        }

        /// <summary>A cell of this kind: the row's present one, which may be null, if that will do.</summary>
        public ListCell Take(ListCell present, int kind, RectTransform[] prefabs, Transform parent)
        {
            if ((uint)kind >= prefabs.Length || prefabs[kind] == null)
                throw new InvalidOperationException($"Gesso: the list has no prefab number {kind}.");
            if (present != null && present.Kind == kind)
                return present;
            if (present != null)
                free.Add(present);
            // Cells that were freed last are still active, so reusing them switches nothing on or off.
            for (int i = free.Count - 1; i >= 0; i--)
            {
                ListCell spare = free[i];
                if (spare == null || spare.Kind != kind)
                    continue;
                free.RemoveAt(i);
                return spare;
            }
            RectTransform copy = UnityEngine.Object.Instantiate(prefabs[kind], parent, false);
            copy.anchorMin = copy.anchorMax = Vector2.up;
            var cell = copy.gameObject.AddComponent<ListCell>();
            cell.Kind = kind;
            return cell;
        }

        public void End()
        {
            foreach (ListCell cell in free)
            {
                if (cell == null)
                    continue;
                cell.Row = -1;
                if (cell.gameObject.activeSelf)
                    cell.gameObject.SetActive(false);
            }
        }
    }
}
