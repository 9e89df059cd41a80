using UnityEngine;

namespace Gesso
{
    /// <summary>Writes Gesso's rectangles to RectTransforms that are anchored at their parents' top left.</summary>
    internal static class TopLeft
    {
        /// <summary>Writes only what differs, since each write dirties a canvas. Says whether the size did.</summary>
        public static bool Place(RectTransform transform, Rect rect)
        {
            Vector2 pivot = transform.pivot;
            Move(transform, new Vector2(rect.x + rect.width * pivot.x, -rect.y - rect.height * (1 - pivot.y)));
            if (transform.sizeDelta == rect.size)
                return false;
            transform.sizeDelta = rect.size;
            return true;
        }

        public static void Move(RectTransform transform, Vector2 position)
        {
            if (transform.anchoredPosition != position)
                transform.anchoredPosition = position;
        }
    }
}
