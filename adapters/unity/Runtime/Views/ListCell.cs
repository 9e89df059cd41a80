using System;
using Gesso.Native;
using UnityEngine;
using UnityEngine.UI;

namespace Gesso
{
    /// <summary>A list adds this to each copy of a prefab. The list, not the cell, decides the cell's size.</summary>
    [AddComponentMenu(""), DisallowMultipleComponent]
    public sealed class ListCell : MonoBehaviour, ILayoutSelfController
    {
        [NonSerialized] internal ListView List;
        [NonSerialized] internal gesso_shown_row Place;
        [NonSerialized] internal bool IsBound, IsMeasured;

        /// <summary>The row shown, or -1 for a cell that waits in the pool.</summary>
        public int Row { get; internal set; } = -1;
        /// <summary>The index of its prefab.</summary>
        public int Kind { get; internal set; }

        internal RectTransform Transform => (RectTransform)transform;

        void ILayoutController.SetLayoutHorizontal() { }

        void ILayoutController.SetLayoutVertical()
        {
            if (List != null && Row >= 0)
                List.NoticeRebuild(this);
        }
    }
}
