using System;
using UnityEngine;

namespace Gesso
{
    /// <summary>A ListView whose rows stand side by side, in cells of one size.</summary>
    [AddComponentMenu("UI/Gesso/Grid View")]
    public sealed class GridView : ListView
    {
        const int MaxColumns = 1024;

        [Tooltip("0 takes as many as fit."), Min(0)]
        public int columns;
        [Min(1)]
        public float minColumnWidth = 100;
        [Tooltip("A cell's width divided by its height. 0 uses Row Size."), Min(0)]
        public float cellAspect = 1;

        private protected override bool Measures => false;

        private protected override int LanesIn(float room) =>
            Math.Clamp(columns > 0 ? columns : (int)((room + gap) / (minColumnWidth + gap)), 1, MaxColumns);

        private protected override float RowSizeFor(float lane) =>
            cellAspect <= 0 || lane <= 0 ? rowSize : horizontal ? lane * cellAspect : lane / cellAspect;
    }
}
