using UnityEngine;

namespace Gesso
{
    /// <summary>Stands for a child that has no GessoLayout of its own. It is hidden and never saved.</summary>
    [AddComponentMenu(""), ExecuteAlways, DisallowMultipleComponent]
    internal sealed class PlainChild : LayoutMember
    {
        const HideFlags Hidden = HideFlags.HideInInspector | HideFlags.DontSaveInEditor | HideFlags.DontSaveInBuild;

        public static PlainChild On(Transform child)
        {
            if (!child.TryGetComponent(out PlainChild plain))
            {
                plain = child.gameObject.AddComponent<PlainChild>();
                plain.hideFlags = Hidden; // An inactive child gets no Awake.
            }
            return plain;
        }

        // For the copies that Instantiate makes.
        protected override void Awake() => hideFlags = Hidden;
    }
}
